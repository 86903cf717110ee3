// Powers modulo a prime, which need BigInt.
const MOD = 1000000007n;

function power(base, exponent) {
  let result = 1n;
  for (let square = base, left = exponent; left > 0n; left >>= 1n) {
    if (left & 1n) result = (result * square) % MOD;
    square = (square * square) % MOD;
  }
  return result;
}

let total = 0n;
for (let i = 1n; i <= 280000n; i++) total = (total + power(i, MOD - 2n)) % MOD;
console.log(String(total));
