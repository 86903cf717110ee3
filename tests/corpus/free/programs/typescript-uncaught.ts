// expect: RE
// shows: TypeError
// shows: at solve (main.ts:8:
type Grid = {
  rows: number[][];
};
function solve(grid: Grid): number {
  return grid.rows[1][0];
}
solve({ rows: [] });
