// `readline` and `readline/promises`, for input that is not a terminal.

const { StringDecoder } = require("buffer");
const EventEmitter = require("events");
const loop = require("loop");

class Interface extends EventEmitter {
  #partial = "";
  #afterReturn = false;
  #answer = null;
  #prompt;
  #lines;

  constructor(input, output) {
    super();
    const options = typeof input?.on === "function" ? { input, output } : input;
    Object.assign(this, { input: options.input, output: options.output, closed: false, terminal: false });
    this.#prompt = options.prompt ?? "> ";
    const decoder = new StringDecoder();
    const onData = (data) => this.#take(typeof data === "string" ? data : decoder.write(data));
    const onEnd = () => {
      const last = this.#partial + decoder.end();
      if (last !== "") this.#deliver(last);
      loop.settle();
      this.close();
    };
    this.input.inPieces = true;
    this.input.on("data", onData).on("end", onEnd).resume();
    this.once("close", () => this.input.off("data", onData).off("end", onEnd));
  }

  #take(text) {
    if (this.#afterReturn && text[0] === "\n") text = text.slice(1);
    this.#afterReturn = text.endsWith("\r");
    const lines = text.split(text.includes("\r") ? /\r\n|\n|\r/ : "\n");
    lines[0] = this.#partial + lines[0];
    this.#partial = lines.pop();
    for (let i = 0; i < lines.length; i++) this.#deliver(lines[i]);
  }

  #deliver(line) {
    if (this.#answer === null && this.emit("line", line)) return;
    // Node drops a line that arrives between one `await` and the next. Here the program gets to ask first.
    if (this.#answer === null) loop.settle();
    const answer = this.#answer;
    this.#answer = null;
    if (answer === null) this.emit("line", line);
    else answer(line);
  }

  question(query, options, answer = options) {
    this.output?.write(query);
    this.resume();
    this.#answer ??= answer;
  }

  setPrompt(prompt) {
    this.#prompt = prompt;
  }

  prompt() {
    this.output?.write(this.#prompt);
  }

  write(text) {
    this.#take(String(text));
  }

  pause() {
    this.input.pause();
    return this;
  }

  resume() {
    if (!this.closed) this.input.resume();
    return this;
  }

  close() {
    if (this.closed) return;
    this.pause().closed = true;
    this.emit("close");
  }

  [Symbol.asyncIterator]() {
    return (this.#lines ??= EventEmitter.iterate(this, "line", "close"));
  }
}

class PromisingInterface extends Interface {
  question(query) {
    return new Promise((resolve) => super.question(query, resolve));
  }
}

const exported = (Interface) => ({ Interface, createInterface: (input, output) => new Interface(input, output) });

module.exports = { ...exported(Interface), promises: exported(PromisingInterface) };
