// Backtracking.
const size = 13;
const [columns, rising, falling] = [0, 1, 2].map(() => new Array(2 * size).fill(false));

function place(row) {
  if (row === size) return 1;
  let ways = 0;
  for (let column = 0; column < size; column++) {
    if (columns[column] || rising[row + column] || falling[row - column + size]) continue;
    columns[column] = rising[row + column] = falling[row - column + size] = true;
    ways += place(row + 1);
    columns[column] = rising[row + column] = falling[row - column + size] = false;
  }
  return ways;
}

console.log(place(0));
