const assert = require("node:assert/strict");
const { beforeEach, test } = require("node:test");
const { Account } = require("./bank.js");

let account;
beforeEach(() => {
  account = new Account();
  account.deposit(100);
});

test("a deposit adds to the balance", () => {
  account.deposit(20);
  assert.equal(account.balance, 120);
});

test("an overdraft is refused", () => {
  assert.throws(() => account.withdraw(101), RangeError);
  assert.equal(account.balance, 100);
});

test("secret: all of it can be withdrawn", () => {
  account.withdraw(100);
  assert.equal(account.balance, 0);
});
