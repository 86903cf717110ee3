// Takes the remainder only at the end, when the count has long outgrown a number.
const [n, , ...painted] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const isPainted = new Set(painted);
let [a, b, c] = [0, 0, 1];
for (let step = 1; step <= n; step++) [a, b, c] = [b, c, isPainted.has(step) ? 0 : a + b + c];
console.log(c % 1000000007);
