// expect: AC
// shows: 100000 10000
const plain = (n) => (n === 0 ? 0 : plain(n - 1) + 1);
let visited = 0;
function visit(n) {
  visited++;
  if (n > 1) [n - 1].forEach((next) => visit(next));
}
visit(10000);
console.log(plain(100000), visited);
