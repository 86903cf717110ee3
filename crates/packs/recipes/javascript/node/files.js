// Reading and writing whole files and descriptors, with Node's kind of errors.

const { Buffer } = require("buffer");

const STANDARD = new Map(["/dev/stdin", "/dev/stdout", "/dev/stderr"].map((path, file) => [path, file]));
/** By WASI's error numbers. */
const ERRORS = {
  8: ["EBADF", "bad file descriptor"],
  31: ["EISDIR", "illegal operation on a directory"],
  44: ["ENOENT", "no such file or directory"],
};
const CHUNK_BYTES = 1 << 16;

let chunk;

function checked(result, syscall, path) {
  if (result >= 0) return result;
  const [code, reason] = ERRORS[-result] ?? ["EIO", "i/o error"];
  const message = `${code}: ${reason}, ${syscall}${path === undefined ? "" : ` '${path}'`}`;
  throw Object.assign(new Error(message), { code, syscall, path });
}

function open(path, mode = "r") {
  if (typeof path === "number") return path;
  return STANDARD.get(path) ?? checked(host.open(path, mode), "open", path);
}

/** The standard streams stay open, since their names share their descriptors. */
function close(file) {
  if (file > 2) checked(host.close(file), "close");
}

function using(path, mode, action) {
  const file = open(path, mode);
  try {
    return action(file);
  } finally {
    if (file !== path) close(file);
  }
}

const read = (file, bytes, position = -1) => checked(host.read(file, bytes, position), "read");

/** What is there to read, up to one chunk; empty at the end. */
function readSome(file) {
  chunk ??= new Uint8Array(CHUNK_BYTES);
  return new Buffer(chunk.buffer.slice(0, read(file, chunk)));
}

function readAll(file) {
  const size = host.size(file);
  if (size !== null) {
    const bytes = new Buffer(size);
    return bytes.subarray(0, read(file, bytes));
  }
  const parts = [];
  for (let part; (part = readSome(file)).length > 0; ) parts.push(part);
  return Buffer.concat(parts);
}

function write(file, data) {
  if (typeof data !== "string" && !(data instanceof Uint8Array)) {
    throw new TypeError(`The data to write must be a string, a Buffer or a Uint8Array. Received type ${typeof data}`);
  }
  return checked(host.write(file, data), "write");
}

module.exports = { open, close, using, read, readSome, readAll, write };
