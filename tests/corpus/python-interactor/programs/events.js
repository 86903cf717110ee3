// expect: AC
const lines = require("readline").createInterface({ input: process.stdin });
lines.on("line", (line) => (line === "done" ? lines.close() : setTimeout(() => console.log(2 * line), 0)));
