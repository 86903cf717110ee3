// `assert`

const { inspect } = require("inspect");

class AssertionError extends Error {
  name = "AssertionError";
  code = "ERR_ASSERTION";
}

function isDeepEqual(left, right, same) {
  if (Object(left) !== left || Object(right) !== right) return same(left, right);
  if (same === Object.is && Object.getPrototypeOf(left) !== Object.getPrototypeOf(right)) return false;
  if (Object.prototype.toString.call(left) !== Object.prototype.toString.call(right)) return false;
  if (Array.isArray(left) && left.length !== right.length) return false;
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

const loosely = (left, right) => left == right || Object.is(left, right);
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

/** Whether an error is what a class, a pattern, a function or an object of properties asks for. */
function isExpected(error, expected) {
  if (expected === undefined || typeof expected === "string") return true;
  if (expected instanceof RegExp) return expected.test(`${error}`);
  if (typeof expected === "function") {
    if (expected.prototype !== undefined && error instanceof expected) return true;
    return expected !== Error && !(expected.prototype instanceof Error) && expected(error) === true;
  }
  const keys = [...Object.keys(expected), ...(expected instanceof Error ? ["name", "message"] : [])];
  const matches = (actual, wanted) =>
    wanted instanceof RegExp && typeof actual === "string"
      ? wanted.test(actual)
      : isDeepEqual(actual, wanted, Object.is);
  return keys.every((key) => matches(error?.[key], expected[key]));
}

function requireExpected(error, expected, message) {
  if (!isExpected(error, expected))
    fail(message ?? `${error} was thrown, which is not what was expected: ${inspect(expected)}`);
}

function throws(action, expected, message) {
  try {
    action();
  } catch (error) {
    return requireExpected(error, expected, message);
  }
  fail(message ?? "Missing expected exception");
}

const settled = (action) => (typeof action === "function" ? action() : action);

function rejects(action, expected, message) {
  const onSuccess = () => fail(message ?? "Missing expected rejection");
  return settled(action).then(onSuccess, (error) => requireExpected(error, expected, message));
}

const matcher = (wanted, words) => (text, pattern, message) => {
  if (typeof text !== "string" || pattern.test(text) !== wanted)
    fail(message ?? `${inspect(text)} ${words} ${pattern}`);
};

Object.assign(assert, {
  ok: assert,
  fail,
  throws,
  rejects,
  doesNotThrow: (action) => void action(),
  doesNotReject: async (action) => void (await settled(action)),
  match: matcher(true, "should match"),
  doesNotMatch: matcher(false, "should not match"),
  ifError: (error) => void (error === undefined || error === null || fail(`${error}`)),
  AssertionError,
});
assert.strict = Object.assign((value, message) => assert(value, message), assert, {
  equal: assert.strictEqual,
  notEqual: assert.notStrictEqual,
  deepEqual: assert.deepStrictEqual,
  notDeepEqual: assert.notDeepStrictEqual,
});

module.exports = { assert, isDeepStrictEqual: COMPARISONS.deepStrictEqual };
