class Account {
    balance = 0;

    deposit(amount) {
        this.balance += amount;
    }

    withdraw(amount) {
        if (amount > this.balance) throw new RangeError("too little money");
        this.balance -= amount;
    }
}

module.exports = { Account };
