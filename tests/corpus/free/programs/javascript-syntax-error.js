// expect: CE
// shows: main.js:5
// shows: SyntaxError
console.log("never");
let x = (1 + ;
