"""Shortest paths with a heap."""
import heapq

n = 40000
edges = [[((v * k + 1) % n, (v * 31 + k) % 1000) for k in (2, 3, 5, 7, 11)] for v in range(n)]
total = 0
for start in range(3):
    distance, waiting = {}, [(0, start)]
    while waiting:
        here, vertex = heapq.heappop(waiting)
        if vertex not in distance:
            distance[vertex] = here
            for to, length in edges[vertex]:
                if to not in distance:
                    heapq.heappush(waiting, (here + length, to))
    total += sum(distance.values())
print(total)
