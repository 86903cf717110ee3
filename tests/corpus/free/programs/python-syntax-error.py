# expect: CE
# shows: line 5
# shows: SyntaxError: expected ':'
print("never")
if True
    pass
