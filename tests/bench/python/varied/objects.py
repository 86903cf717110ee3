"""Classes: a search tree, and vectors with operators."""


class Node:
    def __init__(self, key):
        self.key = key
        self.left = self.right = None
        self.size = 1

    def insert(self, key):
        self.size += 1
        if key < self.key:
            if self.left is None:
                self.left = Node(key)
            else:
                self.left.insert(key)
        elif self.right is None:
            self.right = Node(key)
        else:
            self.right.insert(key)


class Vector:
    def __init__(self, x, y):
        self.x, self.y = x, y

    def __sub__(self, other):
        return Vector(self.x - other.x, self.y - other.y)

    def cross(self, other):
        return self.x * other.y - self.y * other.x


root, key = Node(500000), 1
for _ in range(110000):
    key = key * 48271 % 1000003
    root.insert(key)
points = [Vector(i * i % 1009, i * 7919 % 1013) for i in range(80)]
print(root.left.size, sum((b - a).cross(c - a) > 0 for a in points for b in points for c in points))
