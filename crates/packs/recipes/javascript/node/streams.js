// Streams on descriptors. A reader touches its descriptor only while someone listens.

const { Buffer, StringDecoder } = require("buffer");
const EventEmitter = require("events");
const files = require("files");
const loop = require("loop");

class ReadStream extends EventEmitter {
  #decoder = null;
  #held = null;
  #ended = false;
  #paused = false;
  #isFile;
  /** Many solutions assume that one `data` event brings all of the input, so only `readline` takes it in pieces. */
  inPieces = false;

  constructor(fd) {
    super();
    this.fd = fd;
  }

  on(name, listener) {
    if ((name === "data" || name === "readable") && !this.#paused) this.resume();
    return super.on(name, listener);
  }

  setEncoding() {
    this.#decoder ??= new StringDecoder();
    return this;
  }

  resume() {
    this.#paused = false;
    if (!this.#ended) loop.readers.add(this);
    return this;
  }

  pause() {
    this.#paused = true;
    loop.readers.delete(this);
    return this;
  }

  destroy() {
    this.#ended = true;
    return this.pause();
  }

  unref() {
    return this.pause();
  }

  read(size) {
    const held = this.#held;
    if (held === null || (size > held.length && !this.#ended)) return null;
    this.#held = size < held.length ? held.slice(size) : null;
    return held.slice(0, size);
  }

  pipe(target) {
    this.on("data", (chunk) => target.write(chunk));
    return target;
  }

  [Symbol.asyncIterator]() {
    return EventEmitter.iterate(this, "data", "end");
  }

  isFile() {
    return (this.#isFile ??= host.size(this.fd) !== null);
  }

  /** Reads once, and tells the listeners. */
  pump() {
    const bytes = this.isFile() && !this.inPieces ? files.readAll(this.fd) : files.readSome(this.fd);
    if (bytes.length === 0) this.destroy();
    const chunk = this.#decoder === null ? bytes : this.#ended ? this.#decoder.end() : this.#decoder.write(bytes);
    if (chunk.length > 0 && this.listenerCount("readable") === 0) this.emit("data", chunk);
    else if (chunk.length > 0) this.#hold(chunk);
    this.emit("readable");
    if (this.#ended) {
      loop.settle();
      this.emit("end");
      this.emit("close");
    }
  }

  #hold(chunk) {
    if (this.#held === null) this.#held = chunk;
    else this.#held = typeof chunk === "string" ? this.#held + chunk : Buffer.concat([this.#held, chunk]);
  }
}

class WriteStream extends EventEmitter {
  constructor(fd) {
    super();
    this.fd = fd;
  }

  write(data, encoding, callback = encoding) {
    files.write(this.fd, data);
    if (typeof callback === "function") loop.nextTick(callback);
    return true;
  }

  end(data, encoding, callback = encoding ?? data) {
    if (data !== undefined && typeof data !== "function") this.write(data);
    if (typeof callback === "function") loop.nextTick(callback);
    loop.nextTick(() => this.emit("finish"));
    return this;
  }

  /** Writes are already gathered, and none can block the program. */
  cork() {}
  uncork() {}
}

module.exports = {
  ReadStream,
  WriteStream,
  stdin: new ReadStream(0),
  stdout: new WriteStream(1),
  stderr: new WriteStream(2),
};
