// `process`, `console` and the other globals that Node adds to the language.

const { Buffer, StringDecoder, TextDecoder, TextEncoder } = require("buffer");
const EventEmitter = require("events");
const files = require("files");
const { format, inspect } = require("inspect");
const loop = require("loop");
const { stdin, stdout, stderr } = require("streams");

const nanoseconds = () => Math.round(performance.now() * 1e6);

function hrtime([seconds, nanos] = [0, 0]) {
  const elapsed = nanoseconds() - seconds * 1e9 - nanos;
  return [Math.floor(elapsed / 1e9), elapsed % 1e9];
}

let isExiting = false;

const process = Object.assign(new EventEmitter(), {
  stdin,
  stdout,
  stderr,
  argv: ["node"],
  execArgv: [],
  env: {},
  exitCode: undefined,
  // Templates choose between `/dev/stdin` and a local file by this.
  platform: "linux",
  version: "v20.0.0",
  versions: { node: "20.0.0" },
  nextTick: loop.nextTick,
  hrtime: Object.assign(hrtime, { bigint: () => BigInt(nanoseconds()) }),
  uptime: () => performance.now() / 1000,
  cwd: () => "/",
  openStdin: () => stdin.resume(),
  exit(code) {
    process.exitCode = code ?? process.exitCode;
    if (!isExiting) {
      isExiting = true;
      process.emit("exit", process.exitCode ?? 0);
    }
    host.exit(process.exitCode);
  },
});

const printer =
  (file) =>
  (...values) =>
    void host.write(file, `${format(values)}\n`);
const [log, error] = [printer(1), printer(2)];
const started = new Map();

const console = {
  log,
  info: log,
  debug: log,
  error,
  warn: error,
  trace: error,
  dir: (value, options) => log(inspect(value, options)),
  assert(holds, ...values) {
    if (!holds) error(values.length > 0 ? `Assertion failed: ${format(values)}` : "Assertion failed");
  },
  time: (label = "default") => void started.set(label, performance.now()),
  timeEnd: (label = "default") => log(`${label}: ${+(performance.now() - started.get(label)).toFixed(3)}ms`),
};

// The next line, as in V8's own shell, which some judges use instead of Node.
const readline = (() => {
  const decoder = new StringDecoder();
  let [lines, partial] = [[], ""];
  return () => {
    while (lines.length === 0 && partial !== undefined) {
      const bytes = files.readSome(0);
      lines = decoder.write(bytes).split("\n");
      lines[0] = partial + lines[0];
      partial = lines.pop();
      if (bytes.length === 0) [lines, partial] = [partial === "" ? [] : [partial], undefined];
      lines.reverse();
    }
    return lines.pop();
  };
})();

const globals = {
  ...loop.timers,
  global: globalThis,
  process,
  console,
  Buffer,
  TextDecoder,
  TextEncoder,
  structuredClone: host.clone,
  readline,
  print: (...values) => log(values.map(String).join(" ")),
  write: (...values) => void host.write(1, values.map(String).join(" ")),
};

function define(owner, properties) {
  for (const [name, value] of Object.entries(properties)) {
    Object.defineProperty(owner, name, { value, writable: true, configurable: true });
  }
}

// QuickJS has no `Intl`. These give Node's results in its default locale, for numbers and for plain words.
function toLocaleString(_locale, options = {}) {
  const { minimumFractionDigits: least = 0, maximumFractionDigits: most = Math.max(least, 3), useGrouping } = options;
  const [whole, fraction = ""] = (typeof this === "bigint" ? `${this}` : this.toFixed(most)).split(".");
  const digits = fraction.replace(/0+$/, "").padEnd(least, "0");
  return (useGrouping === false ? whole : whole.replace(/\B(?=(\d{3})+$)/g, ",")) + (digits && `.${digits}`);
}

function localeCompare(other) {
  const [left, right] = [`${this}`, `${other}`];
  const [a, b] = [left.toLowerCase(), right.toLowerCase()];
  return a < b ? -1 : a > b ? 1 : left > right ? -1 : +(left < right);
}

define(globalThis, globals);
define(Number.prototype, { toLocaleString });
define(BigInt.prototype, { toLocaleString });
define(String.prototype, { localeCompare });

module.exports = { process, console };
