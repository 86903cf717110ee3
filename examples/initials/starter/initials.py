def initials(name):
    """The first letter of each word, in upper case.

    >>> initials("portable network graphics")
    'PNG'
    >>> initials("")
    ''
    """
