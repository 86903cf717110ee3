// The row on exercises: what one more call or test costs beside one more plain case.

import * as bench from "./support.mjs";

const CASES = 300;
const FUNCTION = '[function]\nname = "twice"\nparameters = ["n: int"]\nreturns = "int"';

/** For each language: a whole program, the function alone, and a suite's key, file, head and one test. */
const LANGUAGES = {
  py: [
    "print(2 * int(input()))\n",
    "def twice(n):\n    return 2 * n\n",
    {
      "unittest test": [
        "python",
        "import unittest\nfrom main import twice\n\nclass TwiceTest(unittest.TestCase):\n",
        (n) => `    def test_${n}(self):\n        self.assertEqual(twice(${n}), ${2 * n})\n`,
      ],
      "pytest test": [
        "python",
        "from main import twice\n",
        (n) => `def test_${n}():\n    assert twice(${n}) == ${2 * n}\n`,
      ],
    },
  ],
  js: [
    'console.log(2 * require("fs").readFileSync(0, "utf8"));\n',
    "exports.twice = (n) => 2 * n;\n",
    {
      "node:test test": [
        "javascript",
        'const assert = require("assert");\nconst test = require("node:test");\nconst { twice } = require("./main");\n',
        (n) => `test("${n}", () => assert.equal(twice(${n}), ${2 * n}));\n`,
      ],
    },
  ],
  c: [
    '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", 2 * n); }\n',
    "int twice(int n) { return 2 * n; }\n",
    {},
  ],
};

/** The seconds that one more case adds, by host. `problemWith` makes a problem of so many cases. */
async function oneMore(file, problemWith) {
  const [one, many] = [problemWith(1), problemWith(CASES + 1)];
  const natively = async (folder) => {
    await bench.onWasmtime(file, folder);
    return bench.fastest(() => bench.onWasmtime(file, folder, "-j", "1"));
  };
  const seconds = { wasmtime: ((await natively(many)) - (await natively(one))) / CASES };
  for (const name of bench.BROWSERS) {
    const inBrowser = (folder) =>
      bench.inBrowser(name, folder, (judge) => judge(file).then(() => bench.fastest(() => judge(file, ["AC"]))));
    seconds[name] = ((await inBrowser(many)) - (await inBrowser(one))) / CASES;
  }
  return seconds;
}

export async function exercises() {
  for (const [extension, [program, definition, suites]] of Object.entries(LANGUAGES)) {
    const withData = (id, settings) => (cases) =>
      bench.problem(`${id}-${extension}-${cases}`, { input: "21\n", answer: "42\n", cases, settings });
    const plain = await oneMore(bench.write(`plain.${extension}`, program), withData("plain", ""));
    const forms = { call: withData("call", FUNCTION) };
    for (const [title, [language, head, test]] of Object.entries(suites)) {
      forms[title] = (cases) => {
        const files = { [`suite.${extension}`]: head + Array.from({ length: cases }, (_, n) => test(n)).join("\n") };
        const settings = `[suite]\n${language} = "suite.${extension}"`;
        return bench.problem(`${title.slice(0, 4)}-${cases}`, { cases: 0, settings, files });
      };
    }
    for (const [title, problemWith] of Object.entries(forms)) {
      const seconds = await oneMore(bench.write(`twice.${extension}`, definition), problemWith);
      for (const host in seconds)
        bench.show(`One more ${title} / a plain case, .${extension}, ${host}`, seconds[host], plain[host]);
    }
  }
}
