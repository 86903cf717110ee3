print(twice(2))
