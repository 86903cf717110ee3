// Loads a student's file, and makes one call, or runs one snippet or test, on it.

const { AssertionError } = require("assert").assert;
const builtins = require("builtins");
const fs = require("fs");
const { inspect } = require("inspect");
const modules = require("modules");
const nodeTest = require("test");

const FOLDER = "usr/tests";
const IMPORT = /^import\s*(?:([\w$]+)\s*,?\s*)?(?:\*\s*as\s+([\w$]+)|(\{[^}]*\}))?\s*(?:from\s*)?(["'][^"']+["']);?/gm;
const RELATIVE_REQUIRE = /\brequire\(\s*["'](\.\.?\/[^"']+)["']\s*\)/g;
const LONG_NUMBER = /"(?:[^"\\]|\\.)*"|(?<![\d.e+-])-?\d{16,}(?![\d.e])/g;

const writeResult = (text) => fs.writeFileSync(`${FOLDER}/result`, text);

/** A script is always run as CommonJS, so that it can be cut into pieces. Its lines keep their numbers. */
function withoutImports(source) {
  return source.replace(IMPORT, (statement, main, whole, names, from) => {
    const required = `require(${from})`;
    const declarations = [
      main && `const ${main} = ${required}.default ?? ${required};`,
      whole && `const ${whole} = ${required};`,
      names && `const ${names.replace(/\s+as\s+/g, ": ").replace(/\s+/g, " ")} = ${required};`,
    ];
    return (declarations.filter(Boolean).join(" ") || `${required};`) + statement.replace(/[^\n]/g, "");
  });
}

const requiredBy = (source) =>
  [...source.matchAll(RELATIVE_REQUIRE)].map((found) => ({ name: found[1], at: found.index }));

/** A helper lies beside the tests, and any other file is the student's. */
function locate(name) {
  try {
    return modules.locate(`/${FOLDER}`, name);
  } catch {
    return modules.locate("/", name);
  }
}

/** Runs a file of tests or one of its helpers. `requireOwn` gives a file of the student's. */
async function runScript(file, source, requireOwn) {
  const module = { exports: {} };
  const require = (name) => builtins.get(name) ?? requireOwn(name);
  const wrapped = `(async function (exports, require, module, __filename, __dirname) {${source}\n})`;
  await host.evaluate(wrapped, file)(module.exports, require, module, file.slice(FOLDER.length), "/");
}

/** A name that the student did not export is still found, since forgetting that is no part of the exercise. */
function withOwnNames(exports) {
  if (Object(exports) !== exports) return exports;
  const own = (name) => (/^[A-Za-z_$][\w$]*$/.test(name) && name !== "default" ? lookUp(name) : undefined);
  const target = Object.isExtensible(exports) ? exports : { ...exports };
  return new Proxy(target, { get: (_, name) => exports[name] ?? (typeof name === "string" ? own(name) : undefined) });
}

function lookUp(name) {
  const value = globalThis.evaluateInside?.(`typeof ${name} === "undefined" ? undefined : ${name}`);
  return value === globalThis[name] ? undefined : value;
}

/** A number that would lose digits is given as a BigInt. */
function parse(json) {
  if (!/\d{16}/.test(json)) return JSON.parse(json);
  const exact = (text) => (text[0] === '"' || Number.isSafeInteger(+text) ? text : `${text}n`);
  return host.evaluate(json.replace(LONG_NUMBER, exact), "node:arguments");
}

/** What JSON has no form for is shown as Node would show it, and so matches no answer. */
function serialize(value) {
  if (value === undefined || value === null) return "null";
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}`;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return `[${Array.from(value, serialize)}]`;
  const isPlain = typeof value === "object" && [null, Object.prototype].includes(Object.getPrototypeOf(value));
  if (!isPlain && !(value instanceof Map)) return inspect(value);
  const entries = isPlain ? Object.entries(value) : [...value];
  return `{${entries.map(([key, item]) => `${JSON.stringify(`${key}`)}:${serialize(item)}`)}}`;
}

class Driver {
  constructor(main, token, path, detail) {
    Object.assign(this, { main, token, path: path.slice(1), detail, given: fs.readFileSync(path, "utf8") });
  }

  async load() {
    modules.runWithoutMain();
    const exports = withOwnNames(await modules.loadEither(this.main));
    modules.loaded.get(this.main).exports = exports;
    host.write(1, `${this.token}\n`);
    return { exports };
  }

  /** A leftover timer or reader must not keep the program running. */
  finish(word, text = "") {
    writeResult(`${this.token} ${word}\n${text}`);
    host.exit(0);
  }

  async call() {
    const { exports } = await this.load();
    const candidates = [exports?.[this.detail], lookUp(this.detail), exports?.default, exports];
    const chosen = candidates.find((candidate) => typeof candidate === "function");
    if (chosen) this.finish("returned", serialize(await chosen(...parse(this.given))));
    else this.finish("missing");
  }

  async snippet() {
    await this.load();
    await this.runInside();
  }

  async append() {
    await modules.loadEither(this.main);
    await this.runInside();
  }

  async runInside() {
    const source = withoutImports(this.given);
    await this.loadRequired(source);
    await globalThis.evaluateInside(`(async () => {${source}\n})()`);
  }

  /** An ES module can only be loaded ahead. */
  async loadRequired(source) {
    for (const { name } of requiredBy(source)) {
      const file = locate(name);
      if (!modules.loaded.has(file)) await modules.loadEither(file);
    }
  }

  async test() {
    nodeTest.install();
    const source = withoutImports(this.given);
    await this.load();
    await this.loadRequired(source);
    await runScript(this.path, source, (name) => modules.load(locate(name)).exports);
    try {
      await nodeTest.run(this.detail);
    } catch (error) {
      if (!(error instanceof AssertionError)) throw error;
      this.finish("failed", error.message);
    }
    this.finish("passed");
  }
}

/** Only the student's own lines are of use to the student. */
function withOwnFrames(error) {
  if (!(error instanceof Error)) return error;
  const isOwn = (frame) => !frame.includes(FOLDER) && !frame.includes("<input>");
  return Object.assign(error, { stack: `${error.stack}`.split("\n").filter(isOwn).join("\n") });
}

function run(main, kind, ...job) {
  modules.options.opened = main;
  new Driver(main, ...job)[kind]().catch((error) => Promise.reject(withOwnFrames(error)));
}

module.exports = { FOLDER, requiredBy, run, runScript, withoutImports, writeResult };
