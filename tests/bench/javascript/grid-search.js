// Breadth-first search in a grid of strings.
const size = 1500;
const cell = (row, column) => ((row * row + 3 * column * column + row * column) % 11 === 3 ? "#" : ".");
const grid = Array.from({ length: size }, (_, row) => Array.from({ length: size }, (_, at) => cell(row, at)).join(""));
const distance = grid.map(() => new Array(size).fill(-1));
const down = [0, 1, 0, -1];
const right = [1, 0, -1, 0];
const queue = [[0, 0]];
distance[0][0] = 0;
for (let head = 0; head < queue.length; head++) {
  const [row, column] = queue[head];
  for (let way = 0; way < 4; way++) {
    const r = row + down[way];
    const c = column + right[way];
    if (r < 0 || c < 0 || r >= size || c >= size || grid[r][c] === "#" || distance[r][c] >= 0) continue;
    distance[r][c] = distance[row][column] + 1;
    queue.push([r, c]);
  }
}
console.log(queue.length, Math.max(...distance[size - 1]));
