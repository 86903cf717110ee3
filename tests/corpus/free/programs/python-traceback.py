# The frames inside `fractions` are not shown, so the line reported is the program's own.
# expect: RE
# shows: line 9, in share
# shows: ZeroDivisionError: Fraction(1, 0)
from fractions import Fraction


def share(people):
    return Fraction(1, people)


share(0)
