// Finds a route, but not always a shortest one.
const [, ...lines] = require("fs").readFileSync(0, "utf8").trim().split("\n");
const maze = lines.map((line) => [...line]);
const row = lines.findIndex((line) => line.includes("S"));
const stack = [[row, lines[row].indexOf("S"), ""]];
let answer = "impossible";
while (stack.length > 0 && answer === "impossible") {
  const [r, c, route] = stack.pop();
  const cell = maze[r]?.[c] ?? "#";
  if (cell === "#") continue;
  if (cell === "G") answer = route;
  maze[r][c] = "#";
  stack.push([r - 1, c, route + "U"], [r, c - 1, route + "L"], [r + 1, c, route + "D"], [r, c + 1, route + "R"]);
}
console.log(answer);
