// Dynamic programming on a plain array.
const capacity = 100000;
const best = new Array(capacity + 1).fill(0);
for (let item = 1; item <= 1000; item++) {
  const weight = ((item * 37) % 1001) + 1;
  const value = (item * 7919) % 1000;
  for (let room = capacity; room >= weight; room--) best[room] = Math.max(best[room], best[room - weight] + value);
}
console.log(best[capacity]);
