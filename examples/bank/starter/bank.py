class Account:
    def deposit(self, amount):
        pass

    def withdraw(self, amount):
        pass
