class Tally:
    def add(self, choice):
        pass

    def count(self, choice):
        pass
