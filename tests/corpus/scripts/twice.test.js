const assert = require("node:assert");
const test = require("node:test");
const { twice } = require("./main");

test("three", () => assert.equal(twice(3), 6));
