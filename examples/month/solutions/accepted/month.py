month = int(input("Month: "))
while not 1 <= month <= 12:
    print("Try again.")
    month = int(input("Month: "))
print("Quarter", (month + 2) // 3)
