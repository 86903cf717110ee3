town = input()
with open("rainfall.csv") as file:
    rows = [line.split(",") for line in file]
print(next(int(rain) for name, rain in rows if name == town), "mm")
