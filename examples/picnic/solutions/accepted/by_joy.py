# For each total of joy, keeps the least weight that brings it.
count, capacity = map(int, input().split())
lightest = {0: 0}
for _ in range(count):
    weight, joy = map(int, input().split())
    for total, carried in list(lightest.items()):
        if carried + weight < lightest.get(total + joy, capacity + 1):
            lightest[total + joy] = carried + weight
print(max(lightest))
