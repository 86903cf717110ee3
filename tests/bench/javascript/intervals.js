// Sorts objects with a comparator, and chooses greedily.
const intervals = [];
let state = 1;
for (let i = 0; i < 400000; i++) {
  state = (state * 48271) % 2147483647;
  intervals.push({ start: state % 10000000, end: (state % 10000000) + (state % 997) });
}
intervals.sort((a, b) => a.end - b.end || a.start - b.start);
let chosen = 0;
let free = 0;
for (const { start, end } of intervals) {
  if (start < free) continue;
  chosen++;
  free = end;
}
console.log(chosen);
