// expect: AC
// shows: 3 then 1 2 3
import * as fs from "fs";
import { stdin, stdout } from "node:process";
import readline from "node:readline/promises";

const lines = readline.createInterface({ input: stdin });
const count = await lines.question("");
for await (const line of lines) stdout.write(`${count} then ${line}`);
fs.writeFileSync("/dev/stdout", "\n");
