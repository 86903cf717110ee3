// The modules that a program can require or import, by name.

const { assert, isDeepStrictEqual } = require("assert");
const { Buffer, StringDecoder, TextDecoder, TextEncoder } = require("buffer");
const fs = require("fs");
const { console, process } = require("globals");
const { format, inspect } = require("inspect");
const { timers } = require("loop");
const readline = require("readline");

function normalize(path) {
  const names = [];
  for (const name of path.split("/")) {
    if (name === ".." && names.length > 0 && names.at(-1) !== "..") names.pop();
    else if (name !== "" && name !== "." && !(name === ".." && path[0] === "/")) names.push(name);
  }
  return (path[0] === "/" ? "/" : "") + names.join("/") || ".";
}

const path = {
  sep: "/",
  normalize,
  join: (...parts) => normalize(parts.filter(Boolean).join("/")),
  resolve: (...parts) => normalize(parts.reduce((base, part) => (part[0] === "/" ? part : `${base}/${part}`), "/")),
  dirname: (name) => (name.includes("/") ? name.slice(0, name.lastIndexOf("/")) || "/" : "."),
  basename: (name) => name.slice(name.lastIndexOf("/") + 1),
  extname: (name) => name.match(/(?<=[^/])\.[^./]*$/)?.[0] ?? "",
};

const promisify =
  (action) =>
  (...values) =>
    new Promise((resolve, reject) => action(...values, (error, result) => (error ? reject(error) : resolve(result))));

const builtins = {
  assert,
  "assert/strict": assert.strict,
  buffer: { Buffer },
  console,
  events: require("events"),
  fs,
  "fs/promises": fs.promises,
  module: { createRequire: () => globalThis.require },
  os: { EOL: "\n", platform: () => process.platform },
  path,
  perf_hooks: { performance },
  process,
  readline,
  "readline/promises": readline.promises,
  string_decoder: { StringDecoder },
  timers,
  "timers/promises": { setTimeout: (delay, value) => new Promise((wake) => timers.setTimeout(wake, delay, value)) },
  util: { format: (...values) => format(values), inspect, isDeepStrictEqual, promisify, TextDecoder, TextEncoder },
};

module.exports = new Map(Object.entries(builtins).flatMap(([name, each]) => [[name, each], [`node:${name}`, each]]));
