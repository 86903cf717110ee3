const [, ...rows] = require("fs").readFileSync(0, "utf8").trim().split("\n");
for (const row of rows) console.log(row.replace(/(.)\1+/g, (run, letter) => run.length + letter));
