// Values as Node prints them.

const { Buffer } = require("buffer");

const LINE_WIDTH = 80;
/** A value goes on one line only if it holds fewer levels than this. */
const COMPACT_LEVELS = 3;
const MOST_BUFFER_BYTES = 50;
const CUSTOM = Symbol.for("nodejs.util.inspect.custom");
const ESCAPES = { "\b": "\\b", "\t": "\\t", "\n": "\\n", "\f": "\\f", "\r": "\\r", "\\": "\\\\" };

const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const hex = (code) => code.toString(16).padStart(2, "0");
const isIndex = (key) => typeof key === "string" && /^(0|[1-9]\d*)$/.test(key);

function quote(text) {
  const mark = ["'", '"', "`"].find((each) => !text.includes(each)) ?? "'";
  const escape = (character) => ESCAPES[character] ?? `\\x${hex(character.charCodeAt(0)).toUpperCase()}`;
  return mark + text.replace(/[\x00-\x1f\x7f-\x9f\\]/g, escape).replaceAll(mark, `\\${mark}`) + mark;
}

/** Anything but an object, a function or a string. */
function primitive(value) {
  if (typeof value === "bigint") return `${value}n`;
  return value === 0 && 1 / value < 0 ? "-0" : String(value);
}

/** An error's name and message, and the frames of its stack that are the program's own. */
function describeError(error) {
  const isOwn = (frame) => /:\d+:\d+\)?$/.test(frame) && !/[( ]node:/.test(frame);
  const name = error.name === "Error" ? (error.constructor?.name ?? "Error") : error.name;
  const heading = error.message === "" ? name : `${name}: ${error.message}`;
  return [heading, ...`${error.stack}`.split("\n").filter(isOwn)].join("\n");
}

/** Lays many short entries out in columns. Any `extra` entries stay on lines of their own. */
function inColumns(entries, extra, indent, alignsRight) {
  const cells = entries.slice(0, entries.length - extra);
  const total = cells.reduce((sum, cell) => sum + cell.length + 2, 0);
  const widest = cells.reduce((most, cell) => Math.max(most, cell.length), 0) + 2;
  if (widest * 3 + indent >= LINE_WIDTH || (total / widest <= 5 && widest > 8)) return entries;
  // Roughly a square, where a character is 2.5 times as high as it is wide, and uneven cells count for less.
  const typical = Math.max(widest - 3 - Math.sqrt(widest - total / entries.length), 1);
  const square = Math.round(Math.sqrt(2.5 * typical * cells.length) / typical);
  const columns = Math.min(square, Math.floor((LINE_WIDTH - indent) / widest), COMPACT_LEVELS * 4);
  if (columns <= 1) return entries;
  const widths = [];
  cells.forEach((cell, index) => (widths[index % columns] = Math.max(widths[index % columns] ?? 0, cell.length)));
  const rows = [];
  for (let start = 0; start < cells.length; start += columns) {
    const row = cells.slice(start, start + columns);
    const padded = alignsRight
      ? row.map((cell, column) => cell.padStart(widths[column])).join(", ")
      : row.map((cell, column) => (column + 1 < row.length ? `${cell}, `.padEnd(widths[column] + 2) : cell)).join("");
    rows.push(padded);
  }
  return [...rows, ...entries.slice(cells.length)];
}

class Printer {
  path = [];
  circular = [];
  indent = 0;
  /** The level of the object that was opened last. */
  lastLevel = 0;

  constructor({ depth = 2, maxArrayLength = 100, breakLength = LINE_WIDTH }) {
    Object.assign(this, { depth: depth ?? Infinity, mostItems: maxArrayLength ?? Infinity, breakLength });
  }

  print(value) {
    if (typeof value === "string") return this.string(value);
    if (Object(value) !== value) return primitive(value);
    if (typeof value[CUSTOM] === "function") {
      const shown = value[CUSTOM](this.depth - this.path.length, { stylize: (text) => text }, inspect);
      if (shown !== value) return typeof shown === "string" ? shown : this.print(shown);
    }
    if (!this.path.includes(value)) return this.object(value);
    if (!this.circular.includes(value)) this.circular.push(value);
    return `[Circular *${this.circular.indexOf(value) + 1}]`;
  }

  string(text) {
    const isLong = text.length > 16 && text.length > this.breakLength - this.indent - 4;
    return (isLong ? text.split(/(?<=\n)/) : [text]).map(quote).join(` +\n${" ".repeat(this.indent + 2)}`);
  }

  nested(value) {
    this.indent += 2;
    const text = this.print(value);
    this.indent -= 2;
    return text;
  }

  property(owner, key) {
    const { get, set, value } = Object.getOwnPropertyDescriptor(owner, key);
    const name = typeof key === "symbol" ? `[${key.toString()}]` : /^[a-z_]\w*$/i.test(key) ? key : quote(key);
    const accessors = [get && "Getter", set && "Setter"].filter(Boolean).join("/");
    return `${name}: ${accessors ? `[${accessors}]` : this.nested(value)}`;
  }

  items(list) {
    const entries = [];
    let at = 0;
    while (at < list.length && entries.length < this.mostItems) {
      const start = at;
      while (at < list.length && !(at in list)) at++;
      entries.push(at > start ? `<${plural(at - start, "empty item")}>` : this.nested(list[at++]));
    }
    return at < list.length ? [...entries, `... ${plural(list.length - at, "more item")}`] : entries;
  }

  members(collection, show) {
    const entries = Iterator.from(collection).take(this.mostItems).map(show).toArray();
    const more = collection.size - entries.length;
    return more > 0 ? [...entries, `... ${plural(more, "more item")}`] : entries;
  }

  /** What stands before an object's braces, whether it needs any, and what it holds besides properties. */
  outline(value, name) {
    if (Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value)) {
      const head = name === "Array" ? "" : `${name}(${value.length})`;
      return { head, isList: true, contents: () => this.items(value) };
    }
    const sized = (show) => ({ head: `${name}(${value.size})`, contents: () => this.members(value, show) });
    if (value instanceof Set) return sized((member) => this.nested(member));
    if (value instanceof Map) return sized(([key, member]) => `${this.nested(key)} => ${this.nested(member)}`);
    if (value instanceof Promise) {
      const [state, result] = host.settlement(value);
      const contents = () => [state === 0 ? "<pending>" : (state === 2 ? "<rejected> " : "") + this.nested(result)];
      return { head: name, contents };
    }
    const alone = (head) => ({ head, standsAlone: true });
    if (typeof value === "function") {
      if (!Function.prototype.toString.call(value).startsWith("class")) {
        return alone(`[${name}${value.name ? `: ${value.name}` : " (anonymous)"}]`);
      }
      const parent = Object.getPrototypeOf(value).name;
      return alone(`[class ${value.name || "(anonymous)"}${parent ? ` extends ${parent}` : ""}]`);
    }
    if (value instanceof RegExp) return alone(String(value));
    if (value instanceof Date) return alone(Number.isNaN(+value) ? "Invalid Date" : value.toISOString());
    if (value instanceof Error) return alone(describeError(value).replaceAll("\n", `\n${" ".repeat(this.indent)}`));
    const box = [Number, String, Boolean, BigInt].find((kind) => value instanceof kind);
    if (box) return { ...alone(`[${box.name}: ${this.print(value.valueOf())}]`), hidesIndices: true };
    const tag = value[Symbol.toStringTag];
    return { head: tag && tag !== name ? `${name} [${tag}]` : name === "Object" ? "" : name };
  }

  object(value) {
    if (value instanceof Buffer) {
      const more = value.length - MOST_BUFFER_BYTES;
      const bytes = Array.from(value.subarray(0, MOST_BUFFER_BYTES), hex).join(" ");
      return `<Buffer ${bytes}${more > 0 ? ` ... ${plural(more, "more byte")}` : ""}>`;
    }
    const prototype = Object.getPrototypeOf(value);
    const name = prototype === null ? "[Object: null prototype]" : prototype.constructor?.name || "Object";
    const { head, isList, standsAlone, hidesIndices = isList, contents } = this.outline(value, name);
    // Listing the keys of a long array would take longer than all the rest.
    const keys = (isList && value.length > 1000 ? [] : Reflect.ownKeys(value)).filter(
      (key) => Object.prototype.propertyIsEnumerable.call(value, key) && !(hidesIndices && isIndex(key)),
    );
    const [open, close] = isList ? "[]" : "{}";
    const start = head === "" ? open : `${head} ${open}`;
    const isEmpty = contents === undefined || value.length === 0 || value.size === 0;
    if (isEmpty && keys.length === 0) return standsAlone ? head : start + close;
    const level = this.path.length;
    if (level > this.depth) return prototype === null ? name : `[${name}]`;

    this.lastLevel = level;
    this.path.push(value);
    const entries = [...(contents?.() ?? []), ...keys.map((key) => this.property(value, key))];
    this.path.pop();
    const reference = this.circular.includes(value) ? `<ref *${this.circular.indexOf(value) + 1}> ` : "";
    let rows = entries;
    if (isList && entries.length > 6) {
      const isNumeric = (_, index) => typeof value[index] === "number" || typeof value[index] === "bigint";
      rows = inColumns(entries, +(entries.length > this.mostItems), this.indent, entries.every(isNumeric));
    }
    return this.enclose(reference + start, rows, close, rows === entries && this.lastLevel - level < COMPACT_LEVELS);
  }

  enclose(start, entries, close, mayShareLine) {
    const width = entries.reduce((sum, entry) => sum + entry.length + 2, this.indent + start.length + 10);
    const line = `${start} ${entries.join(", ")} ${close}`;
    if (mayShareLine && width <= this.breakLength && !line.includes("\n")) return line;
    const margin = `\n${" ".repeat(this.indent)}`;
    return `${start}${margin}  ${entries.join(`,${margin}  `)}${margin}${close}`;
  }
}

function inspect(value, options, depth) {
  return new Printer(Object(options) === options ? options : { depth }).print(value);
}
inspect.custom = CUSTOM;

function plain(value) {
  return typeof value === "string" ? value : Object(value) === value ? inspect(value) : primitive(value);
}

const numeric = (convert) => (value) => primitive(typeof value === "bigint" ? value : convert(value));
const hasOwnText = (value) => Object(value) === value && !String(value.toString).includes("[native code]");

const SPECIFIERS = {
  s: (value) => {
    if (hasOwnText(value)) return String(value);
    return typeof value === "object" ? inspect(value, { depth: 0 }) : plain(value);
  },
  d: numeric(Number),
  i: numeric(parseInt),
  f: (value) => primitive(parseFloat(value)),
  j: JSON.stringify,
  o: (value) => inspect(value, { depth: 4 }),
  O: (value) => inspect(value),
  c: () => "",
};

/** What `console.log` prints for these arguments. */
function format(values) {
  if (values.length === 1) return plain(values[0]);
  const [first] = values;
  if (typeof first !== "string" || !first.includes("%")) return values.map(plain).join(" ");
  let used = 1;
  const text = first.replace(/%([sdifjoOc%])/g, (whole, letter) => {
    if (letter === "%") return "%";
    return used < values.length ? SPECIFIERS[letter](values[used++]) : whole;
  });
  return [text, ...values.slice(used).map(plain)].join(" ");
}

module.exports = { inspect, format, describeError };
