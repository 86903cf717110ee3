// The event loop: ticks, promise jobs, timers, and streams that have someone listening.

// A read from an interactor may wait for what a timer is about to write, so timers this near go first.
const NEAR_MILLISECONDS = 20;

const rejections = new Map();
const readers = new Set();
let ticks = [];
let immediates = [];
/** Soonest first. */
const timers = [];
let lastId = 0;
let turnTime = 0;

class Timeout {
  constructor(callback, delay, values, repeats) {
    if (typeof callback !== "function") throw new TypeError('The "callback" argument must be of type function');
    Object.assign(this, { callback, values, repeats, delay: delay >= 1 ? +delay : 1, id: ++lastId, holds: true });
  }

  refresh() {
    if (this.due !== undefined) clear(this);
    // Time stands still within one turn, as in Node, so that timers fire in the order of their delays.
    this.due = turnTime + this.delay;
    timers.splice(timers.findLastIndex((timer) => timer.due <= this.due) + 1, 0, this);
    return this;
  }

  ref() {
    return Object.assign(this, { holds: true });
  }

  unref() {
    return Object.assign(this, { holds: false });
  }

  [Symbol.toPrimitive]() {
    return this.id;
  }
}

function clear(timer) {
  const index = timers.findIndex((each) => each.id === +timer);
  if (index >= 0) timers.splice(index, 1);
}

/** Runs ticks and promise jobs until there are none. */
function settle() {
  do {
    while (ticks.length > 0) {
      const batch = ticks;
      ticks = [];
      for (const tick of batch) tick();
    }
    host.runJobs();
  } while (ticks.length > 0);
  if (rejections.size === 0) return;
  for (const [promise, reason] of rejections) {
    rejections.delete(promise);
    if (!process.emit("unhandledRejection", reason, promise)) throw reason;
  }
}

function fireTimers() {
  const now = performance.now();
  while (timers.length > 0 && timers[0].due <= now) {
    const timer = timers.shift();
    turnTime = timer.due;
    if (timer.repeats) timer.refresh();
    timer.callback(...timer.values);
    settle();
  }
}

function fireImmediates() {
  const batch = immediates;
  immediates = [];
  for (const immediate of batch) {
    immediate.callback?.(...immediate.values);
    settle();
  }
}

/** Returns when nothing is left to wait for. After an exception it can be called again. */
function run() {
  for (;;) {
    settle();
    if (timers.length > 0) {
      fireTimers();
      turnTime = performance.now();
    }
    if (immediates.length > 0) fireImmediates();
    const [reader] = readers;
    const isNear = timers.some((timer) => !timer.repeats && timer.due - turnTime <= NEAR_MILLISECONDS);
    if (reader !== undefined && (reader.isFile() || !(isNear || immediates.length > 0))) {
      turnTime = performance.now();
      reader.pump();
    } else if (immediates.length === 0) {
      if (reader === undefined && !timers.some((timer) => timer.holds)) return;
      host.sleep(Math.max(0, Math.ceil(timers[0].due - performance.now())));
    }
  }
}

module.exports = {
  run,
  settle,
  readers,
  rejections,
  nextTick: (callback, ...values) => void ticks.push(() => callback(...values)),
  timers: {
    setTimeout: (callback, delay, ...values) => new Timeout(callback, delay, values, false).refresh(),
    setInterval: (callback, delay, ...values) => new Timeout(callback, delay, values, true).refresh(),
    setImmediate: (callback, ...values) => immediates[immediates.push({ callback, values }) - 1],
    clearTimeout: clear,
    clearInterval: clear,
    clearImmediate: (immediate) => void (immediate && (immediate.callback = null)),
  },
};
