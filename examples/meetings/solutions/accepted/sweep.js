const [, ...times] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const changes = times.map((time, index) => [time, index % 2 === 0 ? 1 : -1]);
changes.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
let [busy, most] = [0, 0];
for (const [, change] of changes) most = Math.max(most, (busy += change));
console.log(most);
