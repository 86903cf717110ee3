// expect: AC
// like native
let text = "";
process.stdin.resume();
process.stdin.setEncoding("utf-8");
process.stdin.on("data", (chunk) => (text += chunk));
process.stdin.on("end", () => console.log(text.split("\n")));
