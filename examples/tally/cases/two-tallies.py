first, second = Tally(), Tally()
first.add("tea")
print(first.count("tea"), second.count("tea"))
