// Reads queries, and answers them with a Fenwick tree.
const lines = require("node:fs").readFileSync(0, "utf8").trim().split("\n");
const tree = new Array(1000001).fill(0);

function sumTo(end) {
  let sum = 0;
  for (let at = end; at > 0; at -= at & -at) sum += tree[at];
  return sum;
}

const answers = [];
for (const line of lines.slice(1)) {
  const [a, b, c] = line.split(" ").map(Number);
  for (let at = a + 1; at < tree.length; at += at & -at) tree[at] += c;
  answers.push(sumTo(Math.max(a, b)) - sumTo(Math.min(a, b)));
}
console.log(answers.join("\n"));
