"""Reads with input() and writes with print(), a line at a time."""
count = int(input())
total = 0
for case in range(count):
    a, b, c = map(int, input().split())
    total += a * b % (c + 1)
    print(f"Case #{case + 1}:", total)
