// `node:test`, for a driver that runs one test of a file.

const { assert } = require("assert");
const builtins = require("builtins");

const newGroup = (parent, name) => ({ parent, name, before: [], after: [], beforeEach: [], afterEach: [] });

/** Each has its full `name`, `action`, `group`, and the `stack` of the call that declared it. */
const tests = [];
let group = newGroup();
/** The context of the test that is running, in which any further test is a subtest. */
let running;

/** The arguments are a name, options and a function, of which each is optional. */
function declaration(values) {
  const [action, options] = ["function", "object"].map((kind) => values.find((value) => typeof value === kind));
  const name = typeof values[0] === "string" ? values[0] : action?.name || "<anonymous>";
  return { name, action, isSkipped: !action || options?.skip || options?.todo };
}

const groupsOf = (inner) => (inner ? [...groupsOf(inner.parent), inner] : []);

function test(...values) {
  if (running) return running.test(...values);
  const { name, action, isSkipped } = declaration(values);
  const names = [
    ...groupsOf(group)
      .slice(1)
      .map((each) => each.name),
    name,
  ];
  tests.push({ name: names.join(" > "), action, isSkipped, group, stack: new Error().stack });
  return Promise.resolve();
}

function describe(...values) {
  const { name, action, isSkipped } = declaration(values);
  if (isSkipped) return;
  group = newGroup(group, name);
  action();
  group = group.parent;
}

/** A function with a second parameter calls it when it is done. */
function perform(action, context) {
  if (action.length < 2) return action(context);
  return new Promise((resolve, reject) => action(context, (error) => (error ? reject(error) : resolve())));
}

function mockFunction(original = () => {}, implementation = original) {
  const calls = [];
  function mocked(...values) {
    const call = { arguments: values, this: this };
    calls.push(call);
    call.result = implementation.apply(this, values);
    return call.result;
  }
  return Object.assign(mocked, { mock: { calls, callCount: () => calls.length } });
}

const mock = {
  fn: mockFunction,
  method(owner, name, implementation) {
    const original = owner[name];
    owner[name] = mockFunction(original, implementation);
    owner[name].mock.restore = () => void (owner[name] = original);
    return owner[name];
  },
};

async function runWithSubtests(name, action) {
  const [subtests, cleanUps] = [[], []];
  const skip = (reason = "") => assert.fail(`The test was skipped: ${reason}`);
  const context = { name, assert, mock, skip, todo: skip, diagnostic() {}, after: (each) => cleanUps.push(each) };
  context.test = (...values) => {
    const inner = declaration(values);
    const next = Promise.resolve(subtests.at(-1)).then(
      () => inner.isSkipped || runWithSubtests(inner.name, inner.action),
    );
    // A failure is reported when the parent waits for it.
    next.catch(() => {});
    subtests.push(next);
    return next;
  };
  running = context;
  await perform(action, context);
  await Promise.all(subtests);
  for (const each of cleanUps) await perform(each, context);
}

/** Resolves only if the test of this name passes. */
async function run(name) {
  const chosen = tests.find((each) => each.name === name && !each.isSkipped);
  const groups = groupsOf(chosen.group);
  const hooks = (order, ...kinds) => kinds.flatMap((kind) => order.flatMap((each) => each[kind]));
  for (const hook of hooks(groups, "before", "beforeEach")) await perform(hook, { name, mock });
  await runWithSubtests(name, chosen.action);
  for (const hook of hooks(groups.toReversed(), "afterEach", "after")) await perform(hook, { name, mock });
}

/** Outside a driver nothing would run the tests, so the module is not there. */
function install() {
  const skipped = { skip() {}, todo() {} };
  Object.assign(describe, skipped, { only: describe });
  Object.assign(test, skipped, { only: test, test, it: test, describe, suite: describe, mock });
  for (const kind of ["before", "after", "beforeEach", "afterEach"]) test[kind] = (hook) => void group[kind].push(hook);
  builtins.set("node:test", test);
}

module.exports = { install, run, tests };
