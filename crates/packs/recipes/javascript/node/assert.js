// `assert`

const { inspect } = require("inspect");

class AssertionError extends Error {
  name = "AssertionError";
  code = "ERR_ASSERTION";
}

function isDeepEqual(left, right, same) {
  if (Object(left) !== left || Object(right) !== right) return same(left, right);
  if (same === Object.is && Object.getPrototypeOf(left) !== Object.getPrototypeOf(right)) return false;
  if (left instanceof Date || left instanceof RegExp) return +left === +right || `${left}` === `${right}`;
  if (left instanceof Set || left instanceof Map) {
    const others = [...right];
    return left.size === right.size && [...left].every((one) => others.some((other) => isDeepEqual(one, other, same)));
  }
  const keys = Object.keys(left);
  const agrees = (key) => Object.hasOwn(right, key) && isDeepEqual(left[key], right[key], same);
  return keys.length === Object.keys(right).length && keys.every(agrees);
}

function fail(message = "Failed") {
  throw message instanceof Error ? message : new AssertionError(message);
}

function assert(value, message) {
  if (!value) fail(message ?? "The expression evaluated to a falsy value");
}

const loosely = (left, right) => left == right;
const COMPARISONS = {
  equal: loosely,
  strictEqual: Object.is,
  deepEqual: (left, right) => isDeepEqual(left, right, loosely),
  deepStrictEqual: (left, right) => isDeepEqual(left, right, Object.is),
};

for (const [name, holds] of Object.entries(COMPARISONS)) {
  const check = (wanted, words) => (actual, expected, message) => {
    if (holds(actual, expected) !== wanted) fail(message ?? `${inspect(actual)} ${words} ${inspect(expected)}`);
  };
  assert[name] = check(true, "should equal");
  assert[`not${name[0].toUpperCase()}${name.slice(1)}`] = check(false, "should not equal");
}

function throws(action) {
  try {
    action();
  } catch {
    return;
  }
  fail("Missing expected exception");
}

Object.assign(assert, { ok: assert, fail, throws, AssertionError });
assert.strict = Object.assign((value, message) => assert(value, message), assert, {
  equal: assert.strictEqual,
  notEqual: assert.notStrictEqual,
  deepEqual: assert.deepStrictEqual,
  notDeepEqual: assert.notDeepStrictEqual,
});

module.exports = { assert, isDeepStrictEqual: COMPARISONS.deepStrictEqual };
