class Account {
    deposit(amount) {}

    withdraw(amount) {}
}

module.exports = { Account };
