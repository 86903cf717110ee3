const [, wanted, ...lengths] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
let [low, high] = [0, 1e6];
while (high - low > 1e-8) {
  const middle = (low + high) / 2;
  const pieces = lengths.reduce((sum, length) => sum + Math.floor(length / middle), 0);
  if (pieces >= wanted) low = middle;
  else high = middle;
}
console.log(high);
