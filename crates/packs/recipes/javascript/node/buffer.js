// `buffer`, with `TextEncoder` and `TextDecoder`.

const bytesOf = Uint8Array.prototype;

function isUtf8(encoding) {
  return encoding === undefined || encoding === null || /^utf-?8$/i.test(encoding);
}

function isOneByte(encoding) {
  return /^(ascii|latin1|binary)$/i.test(encoding);
}

function unknown(encoding) {
  throw new TypeError(`Unknown encoding: ${encoding}`);
}

function encode(text, encoding) {
  if (isUtf8(encoding)) return new Buffer(host.encode(text));
  if (isOneByte(encoding)) return new Buffer(text.split("").map((character) => character.charCodeAt(0)));
  if (encoding === "hex") return new Buffer(Uint8Array.fromHex(text).buffer);
  if (encoding === "base64") return new Buffer(Uint8Array.fromBase64(text).buffer);
  return unknown(encoding);
}

function decode(bytes, encoding) {
  if (isUtf8(encoding)) return host.decode(bytes);
  if (isOneByte(encoding)) {
    // Nearly always it is plain ASCII, which the host decodes far faster.
    const text = host.decode(bytes);
    if (text.length === bytes.length && !text.includes("\ufffd")) return text;
    const mask = encoding === "ascii" ? 127 : 255;
    return Array.from(bytes, (byte) => String.fromCharCode(byte & mask)).join("");
  }
  if (encoding === "hex") return bytes.toHex();
  if (encoding === "base64") return bytes.toBase64();
  return unknown(encoding);
}

class Buffer extends Uint8Array {
  static from(value, ...rest) {
    if (typeof value === "string") return encode(value, rest[0]);
    return value instanceof ArrayBuffer ? new Buffer(value, ...rest) : new Buffer(value);
  }

  static alloc(size, fill) {
    return fill ? new Buffer(size).fill(fill) : new Buffer(size);
  }

  static allocUnsafe(size) {
    return new Buffer(size);
  }

  static concat(parts, length = parts.reduce((sum, part) => sum + part.length, 0)) {
    const whole = new Buffer(length);
    parts.reduce((at, part) => at + Buffer.prototype.copy.call(part, whole, at), 0);
    return whole;
  }

  static isBuffer(value) {
    return value instanceof Buffer;
  }

  static byteLength(value, encoding) {
    return (typeof value === "string" ? encode(value, encoding) : value).byteLength;
  }

  static compare(left, right) {
    const at = left.findIndex((byte, index) => byte !== right[index]);
    return Math.sign(at < 0 || at >= right.length ? left.length - right.length : left[at] - right[at]);
  }

  toString(encoding, start, end) {
    return decode(start === undefined ? this : this.subarray(start, end), encoding);
  }

  slice(start, end) {
    return this.subarray(start, end);
  }

  copy(target, at = 0, start = 0, end = this.length) {
    const part = this.subarray(start, Math.min(end, start + target.length - at));
    target.set(part, at);
    return part.length;
  }

  write(text, at = 0, ...rest) {
    if (typeof at === "string") return encode(text, at).copy(this);
    const encoding = rest.find((each) => typeof each === "string");
    return encode(text, encoding).copy(this, at, 0, typeof rest[0] === "number" ? rest[0] : undefined);
  }

  fill(value, start = 0, end = this.length) {
    if (typeof value !== "string") return bytesOf.fill.call(this, value, start, end);
    const pattern = encode(value);
    for (let at = start; at < end; at++) this[at] = pattern[(at - start) % pattern.length];
    return this;
  }

  indexOf(value, start = 0) {
    if (typeof value === "number") return bytesOf.indexOf.call(this, value, start);
    const wanted = typeof value === "string" ? encode(value) : value;
    let at = start - 1;
    do at = bytesOf.indexOf.call(this, wanted[0], at + 1);
    while (at >= 0 && !wanted.every((byte, index) => this[at + index] === byte));
    return at;
  }

  includes(value, start) {
    return this.indexOf(value, start) >= 0;
  }

  equals(other) {
    return Buffer.compare(this, other) === 0;
  }

  readUInt8(at = 0) {
    return this[at];
  }

  writeUInt8(value, at = 0) {
    this[at] = value;
    return at + 1;
  }
}

/** Decodes UTF-8 that arrives in pieces, which may split a character. */
class StringDecoder {
  #held = new Buffer(0);

  write(piece) {
    const bytes = this.#held.length > 0 ? Buffer.concat([this.#held, piece]) : piece;
    let start = bytes.length - 1;
    while (start > 0 && start > bytes.length - 4 && bytes[start] >> 6 === 2) start--;
    // A character's first byte begins with as many ones as it has bytes.
    const end = start + Math.clz32(~bytes[start] << 24) > bytes.length && bytes[start] >= 0xc0 ? start : bytes.length;
    this.#held = new Buffer(bytes.subarray(end));
    return host.decode(bytes.subarray(0, end));
  }

  end() {
    const rest = host.decode(this.#held);
    this.#held = new Buffer(0);
    return rest;
  }
}

class TextEncoder {
  encode(text = "") {
    return new Uint8Array(host.encode(text));
  }
}

class TextDecoder {
  #decoder = new StringDecoder();

  decode(data = new Uint8Array(), { stream = false } = {}) {
    const text = this.#decoder.write(data instanceof ArrayBuffer ? new Uint8Array(data) : data);
    return stream ? text : text + this.#decoder.end();
  }
}

module.exports = { Buffer, StringDecoder, TextEncoder, TextDecoder };
