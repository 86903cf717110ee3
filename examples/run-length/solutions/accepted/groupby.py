from itertools import groupby

for _ in range(int(input())):
    runs = [(len(list(run)), letter) for letter, run in groupby(input())]
    print("".join(letter if length == 1 else f"{length}{letter}" for length, letter in runs))
