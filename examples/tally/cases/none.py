print(Tally().count("milk"))
