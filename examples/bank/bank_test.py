import unittest

from bank import Account


class AccountTest(unittest.TestCase):
    def setUp(self):
        self.account = Account()
        self.account.deposit(100)

    def test_deposit(self):
        self.account.deposit(20)
        self.assertEqual(self.account.balance, 120)

    def test_overdraft(self):
        with self.assertRaises(ValueError):
            self.account.withdraw(101)
        self.assertEqual(self.account.balance, 100)

    def test_secret_withdraw_all(self):
        self.account.withdraw(100)
        self.assertEqual(self.account.balance, 0)
