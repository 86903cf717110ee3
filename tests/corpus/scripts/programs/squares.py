# expect: WA
# cases: AC AC WA
# shows: twice(3) gave 9, expected 6
def twice(n):
    return n * n
