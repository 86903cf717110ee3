// `fs` and `fs/promises`

const files = require("files");
const loop = require("loop");
const { ReadStream, WriteStream } = require("streams");

const encodingOf = (options) => (typeof options === "string" ? options : options?.encoding);

function readFileSync(path, options) {
  const bytes = files.using(path, "r", files.readAll);
  return encodingOf(options) ? bytes.toString(encodingOf(options)) : bytes;
}

const writeWhole = (mode) => (path, data, options) =>
  void files.using(path, options?.flag ?? mode, (file) => files.write(file, data));

function fstatSync(file) {
  const size = host.size(file);
  return { size: size ?? 0, isFile: () => size !== null };
}

const direct = {
  readFile: readFileSync,
  writeFile: writeWhole("w"),
  appendFile: writeWhole("a"),
  stat: (path) => files.using(path, "r", fstatSync),
};

const fs = {
  promises: {},
  openSync: files.open,
  closeSync: files.close,
  fstatSync,

  readSync(file, bytes, ...rest) {
    const [offset, length, position] = rest[0]?.constructor === Object ? [rest[0].offset, rest[0].length] : rest;
    const start = offset ?? 0;
    return files.read(file, bytes.subarray(start, start + (length ?? bytes.length)), position ?? -1);
  },

  writeSync(file, data, offset, length) {
    const isPart = data instanceof Uint8Array && typeof offset === "number";
    return files.write(file, isPart ? data.subarray(offset, offset + (length ?? data.length)) : data);
  },

  existsSync(path) {
    const file = host.open(path, "r");
    return file >= 0 && host.close(file) === 0;
  },

  createReadStream(path, options) {
    const stream = new ReadStream(options?.fd ?? files.open(path));
    return encodingOf(options) ? stream.setEncoding() : stream;
  },

  createWriteStream: (path, options) => new WriteStream(options?.fd ?? files.open(path, options?.flags ?? "w")),
};

for (const [name, action] of Object.entries(direct)) {
  const promising = async (...values) => action(...values);
  fs[`${name}Sync`] = action;
  fs.promises[name] = promising;
  fs[name] = (...values) => {
    const callback = values.pop();
    const { setImmediate } = loop.timers;
    promising(...values).then(
      (result) => setImmediate(callback, null, result),
      (error) => setImmediate(callback, error),
    );
  };
}

module.exports = fs;
