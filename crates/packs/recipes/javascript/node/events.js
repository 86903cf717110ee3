// `events`

class EventEmitter {
  #listeners = new Map();

  on(name, listener) {
    if (typeof listener !== "function") throw new TypeError('The "listener" argument must be of type function');
    // A new array each time, so that `emit` can walk the old one.
    this.#listeners.set(name, [...this.listeners(name), listener]);
    return this;
  }

  once(name, listener) {
    const wrapper = (...values) => {
      this.off(name, wrapper);
      listener.apply(this, values);
    };
    return this.on(name, Object.assign(wrapper, { listener }));
  }

  off(name, listener) {
    const all = this.listeners(name);
    const index = all.findLastIndex((each) => each === listener || each.listener === listener);
    if (index >= 0) this.#listeners.set(name, all.toSpliced(index, 1));
    return this;
  }

  emit(name, ...values) {
    const listeners = this.#listeners.get(name);
    if (listeners === undefined || listeners.length === 0) {
      if (name === "error") throw values[0];
      return false;
    }
    for (let i = 0; i < listeners.length; i++) listeners[i].apply(this, values);
    return true;
  }

  removeAllListeners(name) {
    if (name === undefined) this.#listeners.clear();
    else this.#listeners.delete(name);
    return this;
  }

  listeners(name) {
    return this.#listeners.get(name) ?? [];
  }

  listenerCount(name) {
    return this.listeners(name).length;
  }

  addListener(name, listener) {
    return this.on(name, listener);
  }

  removeListener(name, listener) {
    return this.off(name, listener);
  }

  setMaxListeners() {
    return this;
  }
}

/** The values of an event, until another event ends them. */
function iterate(emitter, name, last, pick = (value) => value) {
  const waiting = [];
  let ready = [];
  let taken = 0;
  let done = false;
  emitter.on(name, (...values) => {
    const value = pick(...values);
    if (waiting.length > 0) waiting.shift()({ value, done: false });
    else ready.push(value);
  });
  emitter.on(last, () => {
    done = true;
    for (const resolve of waiting.splice(0)) resolve({ value: undefined, done });
  });
  return {
    next() {
      if (taken < ready.length) return Promise.resolve({ value: ready[taken++], done: false });
      ready = [];
      taken = 0;
      return done ? Promise.resolve({ value: undefined, done }) : new Promise((resolve) => waiting.push(resolve));
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

module.exports = Object.assign(EventEmitter, {
  EventEmitter,
  once: (emitter, name) => new Promise((resolve) => emitter.once(name, (...values) => resolve(values))),
  on: (emitter, name) => iterate(emitter, name, Symbol(), (...values) => values),
});
Object.defineProperty(EventEmitter, "iterate", { value: iterate });
