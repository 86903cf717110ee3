// Counts the brackets, and forgets their order.
const [, ...lines] = require("fs").readFileSync(0, "utf8").trim().split("\n");
for (const line of lines) {
  const count = (bracket) => line.split(bracket).length;
  console.log(["()", "[]", "{}"].every(([open, close]) => count(open) === count(close)) ? "yes" : "no");
}
