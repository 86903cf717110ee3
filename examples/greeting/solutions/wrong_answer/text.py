name = input("Name: ")
age = input("Age: ")
print("Hello, " + name + "! Next year you will be " + age + "1.")
