from collections import deque

rows, _ = map(int, input().split())
cells = {(r, c): cell for r in range(rows) for c, cell in enumerate(input()) if cell != "#"}
start, goal = (next(place for place in cells if cells[place] == mark) for mark in "SG")
routes = {start: ""}
queue = deque([start])
while queue:
    r, c = queue.popleft()
    for move, place in zip("RLDU", [(r, c + 1), (r, c - 1), (r + 1, c), (r - 1, c)]):
        if place in cells and place not in routes:
            routes[place] = routes[r, c] + move
            queue.append(place)
print(routes.get(goal, "impossible"))
