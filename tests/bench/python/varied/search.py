"""Breadth-first search in a grid, and backtracking."""
from collections import deque

SIZE = 1000
grid = ["".join("#" if (row * row + 3 * column * column + row * column) % 11 == 3 else "." for column in range(SIZE)) for row in range(SIZE)]


def farthest():
    distance = [[-1] * SIZE for _ in range(SIZE)]
    distance[0][0] = 0
    waiting = deque([(0, 0)])
    while waiting:
        row, column = waiting.popleft()
        for down, right in (0, 1), (1, 0), (0, -1), (-1, 0):
            r, c = row + down, column + right
            if 0 <= r < SIZE and 0 <= c < SIZE and grid[r][c] != "#" and distance[r][c] < 0:
                distance[r][c] = distance[row][column] + 1
                waiting.append((r, c))
    return max(map(max, distance))


def queens(size):
    columns, rising, falling = set(), set(), set()

    def place(row):
        if row == size:
            return 1
        ways = 0
        for column in range(size):
            if column in columns or row + column in rising or row - column in falling:
                continue
            columns.add(column)
            rising.add(row + column)
            falling.add(row - column)
            ways += place(row + 1)
            columns.remove(column)
            rising.remove(row + column)
            falling.remove(row - column)
        return ways

    return place(0)


print(farthest(), queens(10))
