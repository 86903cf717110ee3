votes = Tally()
votes.add("tea")
votes.add("tea")
print(votes.count("tea"))
