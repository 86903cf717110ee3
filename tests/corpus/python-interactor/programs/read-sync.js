// expect: AC
const bytes = Buffer.alloc(100);
const next = () => bytes.toString("utf8", 0, require("fs").readSync(0, bytes)).trim();
for (let line; (line = next()) !== "done"; ) process.stdout.write(`${2 * line}\n`);
