// Counts strings in a Map.
const counts = new Map();
for (let i = 0; i < 500000; i++) {
  const word = ((i * i) % 200003).toString(36).split("").reverse().join("");
  counts.set(word, (counts.get(word) ?? 0) + 1);
}
const ranked = [...counts].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
console.log(ranked.length, ranked[0].join(" "));
