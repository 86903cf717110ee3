# expect: AC
# shows: sum 6 of 3
n, *numbers = map(int, open(0).read().split())
open(1, "w").write(f"sum {sum(numbers)} of {n}\n")
