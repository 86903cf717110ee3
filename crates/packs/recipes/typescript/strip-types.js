// Rewrites each TypeScript file that it is given as JavaScript, in place. It checks no types.

const fs = require("fs");
const { transform } = require("./sucrase/index.js");
const { parse } = require("./sucrase/parser/index.js");
const { TokenType } = require("./sucrase/parser/tokenizer/types.js");

const NAMESPACE = /(?<exported>\bexport\s+)?(?<!declare\s+)\bnamespace +(?<path>[\w$.]+)\s*(?=\{)/g;

function convert(source, ...transforms) {
  return transform(expandNamespaces(source), { transforms, disableESTransforms: true }).code;
}

/** Sucrase takes a whole namespace for a type. Its body is a module of its own, whose exports are the namespace. */
function expandNamespaces(source) {
  const found = firstNamespace(source);
  if (!found) return source;
  const { header, close } = found;
  const [name, ...inner] = header.groups.path.split(".");
  const body = header[0].replace(/[^\n]/g, "") + source.slice(header.index + header[0].length + 1, close);
  const module = inner.length > 0 ? `export namespace ${inner.join(".")} {${body}}` : body;
  const value = `((exports) => {${convert(module, "typescript", "imports")}; return exports; })(${name} ?? {})`;
  const declaration = `${header.groups.exported ? "export " : ""}var ${name} = ${value};`;
  return expandNamespaces(source.slice(0, header.index) + declaration + source.slice(close + 1));
}

/** With the headers blanked out, each namespace parses as a plain block, whose end the tokens show. */
function firstNamespace(source) {
  const headers = [...source.matchAll(NAMESPACE)];
  if (headers.length === 0) return undefined;
  const blanked = source.replace(NAMESPACE, (header) => `;${header.slice(1).replace(/\S/g, " ")}`);
  const tokens = parse(blanked, false, true, false).tokens.filter((token) => !token.isType);
  for (const header of headers) {
    // One that is in a string, a comment or a declaration has no token of its own.
    const open = tokens.findIndex(({ start }) => start === header.index + header[0].length);
    if (open >= 0) return { header, close: closingBrace(tokens.slice(open)).start };
  }
}

function closingBrace(tokens) {
  let depth = 0;
  return tokens.find(({ type }) => {
    if (type === TokenType.braceL || type === TokenType.dollarBraceL) depth++;
    return type === TokenType.braceR && --depth === 0;
  });
}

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
  const commonJs = convert(source, "typescript", "imports");
  return isFunctionBody(commonJs) ? commonJs : convert(source, "typescript");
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
