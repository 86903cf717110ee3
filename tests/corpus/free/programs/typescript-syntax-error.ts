// expect: CE
// shows: main.ts:4:22: error: Unexpected token
console.log("never");
let x: number = (1 + ;
