# expect: AC
print(int(input("A: ")) + int(input("B: ")))
