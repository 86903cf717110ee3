"""Bodies that attract each other, in floats."""
from math import sqrt


def simulate(count, steps):
    x, y = [i * 37 % 11 + 0.1 * i for i in range(count)], [i * 53 % 13 - 0.2 * i for i in range(count)]
    vx, vy = [0.0] * count, [0.0] * count
    for _ in range(steps):
        for i in range(count):
            for j in range(i):
                dx, dy = x[j] - x[i], y[j] - y[i]
                square = dx * dx + dy * dy + 0.01
                pull = 0.001 / (square * sqrt(square))
                vx[i] += dx * pull
                vy[i] += dy * pull
                vx[j] -= dx * pull
                vy[j] -= dy * pull
        for i in range(count):
            x[i] += vx[i] * 0.01
            y[i] += vy[i] * 0.01
    return x[0], y[0]


print("%.6f %.6f" % simulate(30, 6000))
