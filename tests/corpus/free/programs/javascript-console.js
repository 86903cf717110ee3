// expect: AC
// like native
class Point {
  constructor(x, y) {
    Object.assign(this, { x, y });
  }
}
const cycle = { name: "loop" };
cycle.self = cycle;
const range = (count, each = (index) => index) => Array.from({ length: count }, (_, index) => each(index));

console.log(1, -0, 0.1 + 0.2, 1e21, 10n ** 20n, "text", true, null, undefined, Symbol("s"), NaN);
console.log([1, "two", [3, [4, [5, [6]]]]], [], {}, [, 1, , , 2], ["it's", 'a "b"', "tab\t"]);
console.log({ a: 1, "b-c": [1n], nested: { deep: { deeper: { deepest: 1 } } }, get lazy() {} }, cycle);
console.log(new Map([["a", { b: 1 }]]), new Set([1, 2]), new Map(), new Point(1, 2), Point, range, () => {});
console.log(range(7), range(30, (i) => i * i), range(120), range(26, (i) => "word".repeat(1 + (i % 3))));
console.log(range(4, () => range(4)), range(8, (i) => new Point(i, -i)), range(3, (i) => "x".repeat(30 + i)));
console.log(new Int32Array(3), new Float64Array(9), Buffer.from("hé"), new Date(0), /a+/g, Object.create(null));
console.log(Promise.resolve(4), new Number(5), "ab".match(/b/));
console.log("%d%% of %s is %i, %f, %j", 50, "ten", 5.9, "1.5", { a: 1 }, "more");
console.log("100%", 5, "%s");
console.log();
console.log((1234567.891).toLocaleString(), (2.5).toFixed(0), ["b", "A", "a", "C"].sort((a, b) => a.localeCompare(b)));
console.log(Math.max(...range(100000)), (3n ** 2000n).toString().length, structuredClone({ set: new Set([[1]]) }));
console.log([2 ** 53, 2 ** 62 + 2048, 2 ** 63, 1e300, 7.5, -4e9, 4e9].flatMap((a) => [1e9 + 7, 4e9, -3, 0.25].map((b) => a % b)));
