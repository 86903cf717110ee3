// expect: AC
const lines = require("readline").createInterface({ input: process.stdin })[Symbol.asyncIterator]();
(async () => {
  for (let line; (line = (await lines.next()).value) !== "done"; ) console.log(String(2n * BigInt(line)));
  process.exit(0);
})();
