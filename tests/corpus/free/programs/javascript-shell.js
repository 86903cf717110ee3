// The input and output of V8's own shell.
// expect: AC
// shows: 3 1 2 3 undefined
print(readline(), readline(), readline());
