import heapq

meetings = sorted(tuple(map(int, input().split())) for _ in range(int(input())))
free_from = []
for start, end in meetings:
    if free_from and free_from[0] <= start:
        heapq.heappop(free_from)
    heapq.heappush(free_from, end)
print(len(free_from))
