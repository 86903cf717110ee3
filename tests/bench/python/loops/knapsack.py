"""Dynamic programming on lists."""
best = [0] * 10001
for item in range(1, 500):
    weight, value = item * 37 % 101 + 1, item * 7919 % 1000
    for room in range(10000, weight - 1, -1):
        if best[room - weight] + value > best[room]:
            best[room] = best[room - weight] + value
print(best[-1])
