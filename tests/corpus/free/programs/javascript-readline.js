// expect: AC
// like native
const lines = require("readline").createInterface({ input: process.stdin, output: process.stdout, terminal: false });
lines.question("count? ", (count) => console.log(count));
lines.on("line", (line) => console.log("line", line)).on("close", timers);

function timers() {
  const cancelled = setTimeout(() => console.log("never"), 60000);
  setImmediate(() => {
    Promise.resolve().then(() => console.log("job"));
    process.nextTick(() => console.log("tick"));
    let turns = 0;
    const interval = setInterval(() => {
      console.log("turn", ++turns);
      if (turns === 2) [interval, cancelled].forEach(clearTimeout);
    }, 5);
  });
}
