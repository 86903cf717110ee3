// Checks or runs a program.

const driver = require("driver");
const { process } = require("globals");
const { describeError, inspect } = require("inspect");
const lister = require("lister");
const loop = require("loop");
const { compile, load, moduleSource, options, read, requireFrom } = require("modules");
const watch = require("watch");

let unfinished;

function check(files) {
  options.isChecking = true;
  for (const file of files) {
    try {
      if (compile(file) === null) host.evaluate(read(file), file, true, true);
    } catch (error) {
      const [, name = file, line, column] = /at (\S+):(\d+):(\d+)/.exec(error.stack) ?? [];
      const heading = `${error.name}: ${error.message}\n`;
      if (!(error instanceof SyntaxError) || line === undefined) host.write(2, `${file}: ${heading}`);
      else host.write(2, quoted(name, +line, +column) + heading);
      return 1;
    }
  }
  return 0;
}

/** A line of a file with a mark under one column. The wrapper may have added a line, and columns to the first. */
function quoted(file, line, column) {
  const lines = read(file).trimEnd().split("\n");
  const text = lines[Math.min(line, lines.length) - 1].slice(0, 200);
  const mark = line > 1 && line <= lines.length ? `${text.slice(0, column - 1).replace(/\S/g, " ")}^\n` : "";
  return `${file}:${Math.min(line, lines.length)}\n${text}\n${mark}`;
}

function start(file) {
  const body = compile(file);
  if (body !== null) return void load(file, body);
  // Node's status for a top-level `await` that never ends.
  unfinished = 13;
  host.evaluate(read(file), file, true).then(() => (unfinished = undefined));
}

/** Runs `action`, and returns whether it got to its end. An error that the program does not handle ends it. */
function attempt(action) {
  try {
    action();
    return true;
  } catch (error) {
    if (process.emit("uncaughtException", error)) return false;
    host.noteUncaught(error);
    host.write(2, `Uncaught ${error instanceof Error ? describeError(error) : inspect(error)}\n`);
    return process.exit(1);
  }
}

function main(args) {
  if (args[0] === "--check") return check(args.slice(1));
  if (args[0] === "--watch") {
    watch.start();
    args.shift();
  }
  const job = args[0] === "--driver" ? args.splice(0, 5).slice(1) : undefined;
  process.argv.push(`/${args[0]}`, ...args.slice(1));
  if (args[0] === "--list-tests") lister.main(args[1]);
  else attempt(() => (job ? driver.run(args[0], ...job) : start(args[0])));
  while (!attempt(loop.run));
  attempt(() => process.emit("beforeExit", 0) && loop.run());
  return process.exit(process.exitCode ?? unfinished);
}

function trackRejection(promise, reason, isHandled) {
  if (isHandled) loop.rejections.delete(promise);
  else loop.rejections.set(promise, reason);
}

Object.defineProperty(globalThis, "require", { value: requireFrom("/"), writable: true, configurable: true });

module.exports = { main, moduleSource, trackRejection };
