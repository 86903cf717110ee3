// Lists the tests in a file. The student's modules are not there, so something stands in for them.

const { FOLDER, requiredBy, runScript, withoutImports, writeResult } = require("driver");
const { extract, outlineOf } = require("extract");
const fs = require("fs");
const modules = require("modules");
const nodeTest = require("test");

const SPECIAL = new Map([
  ["then", undefined],
  [Symbol.iterator, function* () {}],
  [Symbol.toPrimitive, () => ""],
]);

const anything = new Proxy(function () {}, {
  get: (_, name) => (SPECIAL.has(name) ? SPECIAL.get(name) : anything),
  apply: () => anything,
  construct: () => anything,
});

const stemOf = (name) => name.replace(/^(\.\.?\/)+/, "").replace(/\.[cm]?[jt]s$/, "");
const lineAt = (text, offset) => text.slice(0, offset).split("\n").length;

function dedented(lines) {
  const [indent] = /^\s*/.exec(lines[0]);
  return lines.map((line) => `${line.startsWith(indent) ? line.slice(indent.length) : line}\n`).join("");
}

/** The lines of a file that a stack passes through, the innermost first. */
function linesIn(stack, file) {
  const places = `${stack}`.split("\n").filter((frame) => frame.includes(`${file}:`));
  return places.map((frame) => Number(/:(\d+):\d+\)?$/.exec(frame)?.[1] ?? 1));
}

/** The file that a name leads to among the helpers or the data, unless it is the student's. */
function provided(name) {
  for (const folder of [`/${FOLDER}`, "/"]) {
    try {
      return modules.locate(folder, name);
    } catch {}
  }
}

/** What a source requires, by itself or through helpers: the files of those helpers, and the student's modules. */
function dependencies(source) {
  const [helpers, imports] = [new Set(), []];
  const required = requiredBy(source).map(({ name, at }) => ({ name, line: lineAt(source, at) }));
  for (const { name, line } of required) {
    const file = provided(name);
    if (file === undefined) imports.push([stemOf(name), line]);
    else if (file.startsWith(FOLDER) && !helpers.has(file)) {
      helpers.add(file);
      required.push(...requiredBy(withoutImports(modules.read(file))).map(({ name }) => ({ name, line })));
    }
  }
  return { helpers: [...helpers].map((file) => file.slice(FOLDER.length + 1)), imports };
}

async function list(file) {
  const source = withoutImports(modules.read(file));
  const { helpers, imports } = dependencies(source);
  nodeTest.install();
  for (const helper of helpers.toReversed()) await modules.loadEither(`${FOLDER}/${helper}`);
  const requireOwn = (name) => {
    if (!name.startsWith(".")) throw new Error(`there is no module "${name}" here; tests are written with node:test`);
    return provided(name) ? modules.load(provided(name)).exports : anything;
  };
  await runScript(file, source, requireOwn);

  const declared = nodeTest.tests.map((test) => ({ ...test, lines: linesIn(test.stack, file) }));
  const original = fs.readFileSync(`${FOLDER}/original`, "utf8").split("\n");
  const outline = outlineOf(source.split("\n"), new Set(declared.flatMap((test) => test.lines)));
  const tests = declared
    .filter((test) => !test.isSkipped)
    .map(({ name, lines }) => {
      const cut = extract(outline, lines);
      // A test cannot be understood without what sets it up.
      const excerpt = [...cut.setUps, cut.own].map(({ start, end }) => dedented(original.slice(start, end))).join("\n");
      const { helpers } = dependencies(cut.source);
      return { name, line: cut.own.start + 1, selector: name, source: cut.source, excerpt, helpers };
    });
  return { tests, imports };
}

async function main(name) {
  const file = `${FOLDER}/${name}`;
  Error.stackTraceLimit = 100;
  try {
    writeResult(JSON.stringify(await list(file)));
    host.exit(0);
  } catch (error) {
    writeResult(`${name}:${linesIn(error?.stack, file)[0] ?? 1}: ${error}`);
    host.exit(1);
  }
}

module.exports = { main };
