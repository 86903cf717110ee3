// A sieve in a typed array.
const n = 40000000;
const isComposite = new Uint8Array(n + 1);
let count = 0;
for (let i = 2; i <= n; i++) {
  if (isComposite[i]) continue;
  count++;
  for (let j = i * i; j <= n; j += i) isComposite[j] = 1;
}
console.log(count);
