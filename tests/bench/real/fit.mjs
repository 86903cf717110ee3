// Fits the prices of the classes in `cost.rs` to the times of real solutions under GCC:
//
//     node tests/bench/real/fit.mjs FOLDER_OF_KATTIS_PACKAGES
//
// It needs the binary and the examples that `cargo xtask bench` builds.
// To see how good the result is, run the benchmark's `real` row on other packages.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, run, succeed } from "../../support/command.mjs";
import { judgeOnLongestCase, longSolutions, onAllCores, shareWithinTwo } from "./solutions.mjs";

const FUEL_PER_SECOND = 2e10;
/** A price is a whole number in this range. None is free, so that fuel always bounds real time. */
const [LEAST_PRICE, MOST_PRICE] = [1, 64];
/** What each takes on a recent x86, with its share of waiting. Alone, the fit would blame stores for page faults. */
const EXPECTED = { FixedAccess: 3, Load: 3, DependentLoad: 12, Store: 4, Branch: 8, DependentBranch: 24 };
/** How strongly a price is drawn to that, against the mean error of the solutions. */
const PULL = 0.01;
const sum = (values) => values.reduce((total, value) => total + value, 0);
const example = (name) => join(root, "target/debug/examples", name);

/** The solution with its count of each class, and the fuel that it spends on all else. */
async function measure(solution) {
  const { fuel } = (await judgeOnLongestCase(solution)).cases[0] ?? {};
  if (!fuel) return [];
  const module = `${solution.program}.wasm`;
  writeFileSync(module, await succeed(example("compile"), [solution.file]));
  // The clock stands still there, so a program that runs until a deadline never ends.
  const { status, stdout } = await run("timeout", ["30", example("count_classes"), module, solution.input]);
  if (status !== 0) return [];
  const lines = String(stdout).trim().split("\n");
  const classes = lines
    .map((line) => line.split(" "))
    .map(([name, price, count]) => ({ name, price: +price, count: +count }));
  const rest = fuel - sum(classes.map(({ price, count }) => price * count));
  return rest > 0 ? [{ ...solution, classes, rest }] : [];
}

function ratios(solutions, prices) {
  const fuel = ({ classes, rest }) => rest + sum(classes.map(({ count }, index) => count * prices[index]));
  return solutions.map((solution) => fuel(solution) / FUEL_PER_SECOND / solution.seconds);
}

function loss(solutions, prices) {
  // This grows as the square of a small error, and only in step with a large one, so that a few outliers do not decide.
  const errors = ratios(solutions, prices).map((ratio) => Math.hypot(1, Math.log(ratio)));
  const surprises = solutions[0].classes.map(({ name }, index) => Math.log(prices[index] / EXPECTED[name]) ** 2);
  return sum(errors) / errors.length + PULL * sum(surprises);
}

/** Changes one price at a time, for as long as that helps. */
function fit(solutions, start) {
  const steps = (prices) => prices.flatMap((price, index) => [-1, 1].map((step) => prices.with(index, price + step)));
  const isAllowed = (prices) => prices.every((price) => price >= LEAST_PRICE && price <= MOST_PRICE);
  for (let best = start; ; ) {
    const better = steps(best).find((prices) => isAllowed(prices) && loss(solutions, prices) < loss(solutions, best));
    if (!better) return best;
    best = better;
  }
}

const all = (await onAllCores(await longSolutions(process.argv[2]), measure)).flat();
const current = all[0].classes.map(({ price }) => price);
for (const [title, prices] of Object.entries({ Current: current, Fitted: fit(all, current) })) {
  console.log(`${title}: ${all[0].classes.map(({ name }, index) => `${name} ${prices[index]}`).join(", ")}`);
  console.log(`    within a factor of 2: ${shareWithinTwo(ratios(all, prices))}`);
}
