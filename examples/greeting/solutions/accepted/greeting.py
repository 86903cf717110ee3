name = input("Name: ")
age = int(input("Age: "))
print(f"Hello, {name}! Next year you will be {age + 1}.")
