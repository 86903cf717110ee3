"""Named like a module of the standard library that is imported in advance, which it must still hide."""


def questions(path):
    with open(path) as file:
        return [int(word) for word in file.read().split()]
