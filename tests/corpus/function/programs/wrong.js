// expect: WA
// shows: wordLengths(["a", "bcd"]) returned [2, 4], expected [1, 3]
export const wordLengths = (words) => words.map((word) => word.length + 1);
