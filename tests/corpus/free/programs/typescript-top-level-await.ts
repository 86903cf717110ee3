// expect: AC
// shows: 3 then 1 2 3
import readline from "node:readline";

const lines: string[] = [];
for await (const line of readline.createInterface({ input: process.stdin })) lines.push(line);
console.log(lines.join(" then "));
export {};
