// Checks or runs a program, as a CommonJS module if it parses as one, and otherwise as an ES module.

const builtins = require("builtins");
const fs = require("fs");
const { process } = require("globals");
const { describeError, inspect } = require("inspect");
const loop = require("loop");

const path = builtins.get("path");
const modules = new Map();
let mainModule;
let isChecking = false;
let unfinished;

// The wrapper shares the first line, so that line numbers hold.
const wrapped = (source) => `(function (exports, require, module, __filename, __dirname) {${source}\n})`;
const read = (file) => fs.readFileSync(file, "utf8").replace(/^#!/, "//");

/** The function that runs a CommonJS file, or null for an ES module. */
function compile(file) {
  const source = read(file);
  try {
    return host.evaluate(wrapped(source), file);
  } catch (error) {
    if (error instanceof SyntaxError && /\b(import|export|await)\b/.test(source)) return null;
    throw error;
  }
}

function locate(folder, name) {
  const base = path.resolve(folder, name).slice(1);
  const isFile = (file) => fs.existsSync(file) && fs.statSync(file).isFile();
  // TypeScript keeps its file names here, and may be imported by those that `tsc` would give it.
  const named = [base, `${base}.js`, `${base}.json`, `${base}.ts`, base.replace(/js$/, "ts")];
  const file = [...named, `${base}/index.js`, `${base}/index.ts`].find(isFile);
  if (file !== undefined) return file;
  throw Object.assign(new Error(`Cannot find module '${name}'`), { code: "MODULE_NOT_FOUND" });
}

function requireFrom(folder) {
  const require = (name) => builtins.get(name) ?? load(locate(folder, name)).exports;
  return Object.assign(require, { main: mainModule });
}

function load(file, body) {
  if (modules.has(file)) return modules.get(file);
  const module = { exports: {}, filename: `/${file}` };
  modules.set(file, module);
  mainModule ??= module;
  if (file.endsWith(".json")) return Object.assign(module, { exports: JSON.parse(read(file)) });
  body ??= compile(file);
  if (body === null) throw new Error(`${file} is an ES module: use import instead of require`);
  const folder = path.dirname(module.filename);
  body.call(module.exports, module.exports, requireFrom(folder), module, module.filename, folder);
  return module;
}

/** The text of an ES module. What is not one is wrapped in one. */
function moduleSource(name) {
  if (!builtins.has(name)) {
    const file = locate("/", name);
    if (file.endsWith(".mjs") || (!file.endsWith(".json") && compile(file) === null)) return read(file);
  }
  // A check must not run the program's files, and needs no names from them.
  const value = isChecking ? {} : globalThis.require(name);
  const inherited = value === process ? ["on"] : [];
  const names = [...Object.keys(value), ...inherited].filter((key) => /^(?!default$)[A-Za-z_$][\w$]*$/.test(key));
  const lines = names.map((key) => `const $${key} = whole.${key}; export { $${key} as ${key} };`);
  return `const whole = globalThis.require(${JSON.stringify(name)}); export default whole; ${lines.join(" ")}`;
}

function check(files) {
  isChecking = true;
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
    host.write(2, `Uncaught ${error instanceof Error ? describeError(error) : inspect(error)}\n`);
    return process.exit(1);
  }
}

function main(args) {
  if (args[0] === "--check") return check(args.slice(1));
  process.argv.push(`/${args[0]}`, ...args.slice(1));
  attempt(() => start(args[0]));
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
