// expect: RE
// shows: TypeError
// shows: at solve (main.js:5:
async function solve(grid) {
  return grid[1][0];
}
solve([]);
