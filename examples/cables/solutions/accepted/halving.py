_, wanted = map(int, input().split())
lengths = list(map(int, input().split()))
low, high = 0.0, float(max(lengths))
for _ in range(60):
    middle = (low + high) / 2
    if sum(length // middle for length in lengths) >= wanted:
        low = middle
    else:
        high = middle
print(f"{low:.9f}")
