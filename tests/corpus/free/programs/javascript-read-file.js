#!/usr/bin/env node
// expect: AC
// like native
const fs = require("node:fs");
const assert = require("assert");
const head = Buffer.alloc(4);
const count = fs.readSync(0, head, 1, 2);
const rest = fs.readFileSync(process.stdin.fd);
assert.deepStrictEqual(rest.toString().trim().split(" ").map(Number), [1, 2, 3]);
process.stdout.write(`${count} ${head[1]} ${rest.length} ${require.main === module}${require("os").EOL}`);
fs.writeSync(1, Buffer.concat([rest.slice(0, 1), Buffer.from("é\n")]));
try {
  fs.readFileSync("missing.txt");
} catch (error) {
  console.log(error.code, fs.existsSync("missing.txt"));
}
process.on("exit", (code) => console.log("exit", code));
process.exit();
console.log("not reached");
