// Dynamic programming on two strings.
const a = Array.from({ length: 5000 }, (_, i) => "acgt"[((i * i) % 1009) % 4]).join("");
const b = Array.from({ length: 5000 }, (_, i) => "acgt"[((i * i * i) % 1013) % 4]).join("");
let above = Array.from({ length: b.length + 1 }, (_, j) => j);
for (let i = 1; i <= a.length; i++) {
  const row = [i];
  for (let j = 1; j <= b.length; j++)
    row.push(Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1)));
  above = row;
}
console.log(above[b.length]);
