// Loads a program's files, each as a CommonJS module if it parses as one, and otherwise as an ES module.

const builtins = require("builtins");
const fs = require("fs");
const { process } = require("globals");
const watch = require("watch");

const path = builtins.get("path");
const modules = new Map();
let mainModule;
/**
 * `isChecking` keeps the program's files from running. `opened` is the file into which a driver looks: it sets
 * `globalThis.evaluateInside`, which evaluates code among the file's own names, exported or not.
 */
const options = { isChecking: false, opened: undefined };
const OPENING = "\n;globalThis.evaluateInside = function () { return eval(arguments[0]); };";

// The wrapper shares the first line, so that line numbers hold.
const wrapped = (source) => `(function (exports, require, module, __filename, __dirname) {${source}\n})`;

/** A file's source, which must be the next thing that is parsed. */
function read(file) {
  const source = fs.readFileSync(file, "utf8").replace(/^#!/, "//");
  watch.expect(file, source);
  return file === options.opened ? source + OPENING : source;
}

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
  const value = options.isChecking ? {} : globalThis.require(name);
  const inherited = value === process ? ["on"] : [];
  const names = [...Object.keys(value), ...inherited].filter((key) => /^(?!default$)[A-Za-z_$][\w$]*$/.test(key));
  const lines = names.map((key) => `const $${key} = whole.${key}; export { $${key} as ${key} };`);
  return `const whole = globalThis.require(${JSON.stringify(name)}); export default whole; ${lines.join(" ")}`;
}

/** A file's exports, whichever kind of module it is. Afterwards it can be required. */
async function loadEither(file) {
  const body = file.endsWith(".json") ? undefined : compile(file);
  if (body !== null) return load(file, body).exports;
  const exports = await host.evaluate(`import(${JSON.stringify(file)})`, "node:import");
  modules.set(file, { exports });
  return exports;
}

/** So that `require.main === module` is false in every file. */
function runWithoutMain() {
  mainModule = { exports: {} };
}

module.exports = {
  compile,
  load,
  loaded: modules,
  loadEither,
  locate,
  moduleSource,
  options,
  read,
  requireFrom,
  runWithoutMain,
};
