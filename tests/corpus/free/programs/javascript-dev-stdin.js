// expect: AC
// shows: sum 6
const [, numbers] = require("fs").readFileSync("/dev/stdin", "utf8").split("\n");
console.log("sum", numbers.split(" ").reduce((sum, each) => sum + +each, 0));
