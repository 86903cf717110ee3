class Tally:
    votes = []

    def add(self, choice):
        self.votes.append(choice)

    def count(self, choice):
        return self.votes.count(choice)
