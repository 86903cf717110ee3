// Rewrites each TypeScript file that it is given as JavaScript, in place. It checks no types.

const fs = require("fs");
const { transform } = require("./sucrase/index.js");

function isFunctionBody(code) {
  try {
    new Function(code.replace(/^#!/, "//"));
    return true;
  } catch {
    return false;
  }
}

/** CommonJS, as from `tsc`, unless it can only be an ES module, as with an `await` at the top. */
function toJavaScript(source) {
  const convert = (...transforms) => transform(source, { transforms, disableESTransforms: true }).code;
  const commonJs = convert("typescript", "imports");
  return isFunctionBody(commonJs) ? commonJs : convert("typescript");
}

/** In the form of a C compiler's errors, which editors know. */
function describe(file, source, { loc, message }) {
  if (!loc) return `${file}: error: ${message}`;
  const line = source.split("\n")[loc.line - 1].slice(0, 200);
  const mark = `${line.slice(0, loc.column - 1).replace(/\S/g, " ")}^`;
  return `${file}:${loc.line}:${loc.column}: error: ${message.replace(/ \(\d+:\d+\)$/, "")}\n${line}\n${mark}`;
}

for (const file of process.argv.slice(2)) {
  const source = fs.readFileSync(file, "utf8");
  try {
    fs.writeFileSync(file, toJavaScript(source));
  } catch (error) {
    console.error(describe(file, source, error));
    process.exitCode = 1;
  }
}
