"""All shortest paths, on a list of lists."""


def main(n):
    distance = [[(i * 7919 + j * j * 31) % 1000 + 1 for j in range(n)] for i in range(n)]
    for k in range(n):
        for i in range(n):
            for j in range(n):
                if distance[i][k] + distance[k][j] < distance[i][j]:
                    distance[i][j] = distance[i][k] + distance[k][j]
    print(sum(map(sum, distance)))


main(240)
