# Pops from an empty stack when a bracket closes nothing.
CLOSING = {"(": ")", "[": "]", "{": "}"}


def is_balanced(text):
    expected = []
    for bracket in text:
        if bracket in CLOSING:
            expected.append(CLOSING[bracket])
        elif expected.pop() != bracket:
            return False
    return not expected


for _ in range(int(input())):
    print("yes" if is_balanced(input()) else "no")
