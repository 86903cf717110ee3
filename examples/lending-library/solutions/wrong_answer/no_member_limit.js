// Forgets that a member may have only so many books.
const shelf = new Map();
let loans = [];
const lines = require("readline").createInterface({ input: process.stdin });
lines.on("line", (line) => {
  const [request, ...details] = line.split(" ");
  if (line === "close") {
    process.exit(0);
  } else if (request === "borrow") {
    const [member, title] = details;
    const hasTitle = loans.some((loan) => loan.member === member && loan.title === title);
    const copy = hasTitle ? undefined : shelf.get(title).pop();
    if (copy) loans.push({ member, title, copy });
    console.log(copy ? `granted ${copy}` : "refused");
  } else if (request === "return") {
    const loan = loans.find(({ title, copy }) => title === details[0] && copy === Number(details[1]));
    loans = loans.filter((other) => other !== loan);
    shelf.get(loan.title).push(loan.copy);
    console.log(`thanks ${loan.member}`);
  } else if (request === "list") {
    const books = loans.filter(({ member }) => member === details[0]).map(({ title, copy }) => `${title} ${copy}`);
    console.log([books.length, ...books.sort()].join("\n"));
  } else {
    shelf.set(request, Array.from({ length: Number(details[0]) }, (_, index) => index + 1));
  }
});
