// Takes the things with the most joy for their weight first.
const lines = require("fs").readFileSync(0, "utf8").trim().split("\n");
const [[, capacity], ...things] = lines.map((line) => line.split(" ").map(Number));
things.sort(([weightA, joyA], [weightB, joyB]) => joyB * weightA - joyA * weightB);
let [room, total] = [capacity, 0];
for (const [weight, joy] of things) if (weight <= room) [room, total] = [room - weight, total + joy];
console.log(total);
