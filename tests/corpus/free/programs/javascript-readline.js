// expect: AC
// like native
const lines = require("readline").createInterface({ input: process.stdin, output: process.stdout, terminal: false });
lines.question("count? ", (count) => console.log(count));
lines.on("line", (line) => console.log("line", line)).on("close", timers);

function timers() {
  setTimeout(() => console.log("later"), 200);
  const cancelled = setTimeout(() => console.log("never"), 1);
  let turns = 0;
  const interval = setInterval(() => ++turns === 2 && (clearInterval(interval), console.log("twice")), 1);
  clearTimeout(cancelled);
  setImmediate(() => {
    Promise.resolve().then(() => console.log("job"));
    process.nextTick(() => console.log("tick"));
  });
}
