// Judges each program of `corpus/*/programs` on wasmtime, Chromium and Firefox. The reports must be equal.
//
// Comment lines in a program say what is right: `expect: VERDICT`, any number of `shows: TEXT` for what
// it or the judge says, `cases: VERDICT...`, `score: N`,
// and `like native` if its output must be that of gcc, g++, python3, node or java.
// `HOSTS=native,firefox` and `ONLY=text` narrow a run.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { extname, join } from "node:path";
import { after, before, describe, test } from "node:test";
import loadWabt from "wabt";
import { browserNames, judgeOn, launch, openJudge } from "./support/browsers.mjs";
import { buildSite, judgeNatively, root, succeed } from "./support/command.mjs";
import { serveFiles, temporaryFolder } from "./support/files.mjs";
import { assertGolden, goldenLine, shortHash } from "./support/golden.mjs";
import { hotSpotCommand } from "./support/jdk.mjs";
import { hostIndependent, LANGUAGES } from "./support/reports.mjs";

const corpus = join(root, "tests/corpus");
const hosts = process.env.HOSTS?.split(",") ?? ["native", ...browserNames];
const scratch = temporaryFolder();
const wabt = await loadWabt();

function load(problem, name) {
  let file = join(corpus, problem, "programs", name);
  let source = readFileSync(file, "utf8");
  const stated = (pattern) =>
    [...source.matchAll(new RegExp(`^(?://|#|;;) ${pattern}\\s*$`, "gm"))].map((match) => match[1]);
  const [[verdict], [cases], [score], shows] = ["expect", "cases", "score", "shows"].map((key) =>
    stated(`${key}: (.*?)`),
  );
  const isLikeNative = stated("like native").length > 0;
  const language = LANGUAGES[extname(name)];
  const scratchName = join(scratch, `${problem}-${name}`);
  if (language === "wasm") {
    const features = { exceptions: true, tail_call: true, threads: true, relaxed_simd: true, multi_memory: true };
    source = Buffer.from(wabt.parseWat(name, source, features).toBinary({}).buffer);
    file = `${scratchName}.wasm`;
    writeFileSync(file, source);
  }
  return {
    title: `${problem}/${name}`,
    problem,
    language,
    source,
    file,
    scratchName,
    verdict,
    cases,
    score,
    shows,
    isLikeNative,
  };
}

const programs = readdirSync(corpus)
  .filter((problem) => existsSync(join(corpus, problem, "programs")))
  .flatMap((problem) => readdirSync(join(corpus, problem, "programs")).map((name) => [problem, name]))
  .filter((path) => path.join("/").includes(process.env.ONLY ?? ""))
  .map(([problem, name]) => load(problem, name));
assert.notEqual(programs.length, 0, "no program is selected");

function nativeReport(program) {
  program.native ??= judgeNatively(program.file, join(corpus, program.problem));
  return program.native;
}

async function nativeCommand({ language, file, source, scratchName }) {
  if (language === "python") return ["python3", [file]];
  if (language === "java") return hotSpotCommand(source);
  if (language === "javascript") {
    const copy = `${scratchName}.${/^import /m.test(source) ? "mjs" : "cjs"}`;
    copyFileSync(file, copy);
    return [process.execPath, [copy]];
  }
  const compiler = language === "c" ? ["gcc"] : ["g++", "-std=gnu++20"];
  await succeed(compiler[0], [
    ...compiler.slice(1),
    "-O1",
    "-w",
    "-DONLINE_JUDGE",
    file,
    "-o",
    `${scratchName}.exe`,
    "-lm",
  ]);
  return ["sh", ["-c", 'ulimit -s $(ulimit -Hs); exec "$0"', `${scratchName}.exe`]];
}

/** What the program and the judge said. The input and the answer are not among it, since they are given. */
function said({ summary, error, diagnostics, hints, cases }) {
  const ofCase = ({ message, staff_message, stdout, stderr, transcript: { head = [], tail = [] } = {} }) => [
    message,
    staff_message,
    ...[stdout, stderr, ...head, ...tail].map((part) => part?.text),
  ];
  return [summary, error, diagnostics, ...hints, ...cases.flatMap(ofCase)].filter(Boolean);
}

describe("wasmtime", { concurrency: availableParallelism() }, () => {
  for (const program of programs) {
    test(program.title, async () => {
      const report = await nativeReport(program);
      const shown = JSON.stringify(report, null, 1).slice(0, 6000);
      assert.equal(report.verdict, program.verdict, shown);
      assert.equal(report.provenance, "native");
      if (program.cases) assert.equal(report.cases.map(({ verdict }) => verdict).join(" "), program.cases, shown);
      if (program.score !== undefined) assert.equal(report.score, Number(program.score), shown);
      for (const wanted of program.shows) {
        assert.ok(
          said(report).some((text) => text.includes(wanted)),
          `${wanted} is not in ${shown}`,
        );
      }
      if (!program.isLikeNative) return;
      const [command, args] = await nativeCommand(program);
      for (const { input, stdout, stdout_sha256 } of report.cases) {
        assert.ok(!input.cut_after, "`like native` needs a short input");
        const output = await succeed(command, args, { input: input.text, cwd: scratch });
        assert.equal(stdout.text, output.toString().slice(0, stdout.text.length));
        assert.equal(stdout_sha256, createHash("sha256").update(output).digest("hex"));
      }
    });
  }
});

test("reports and languages are as they were at this judging version", async () => {
  const reports = {};
  for (const program of programs)
    reports[`${program.title} ${shortHash(program.source)}`] = goldenLine(await nativeReport(program));
  const { judging_version } = (await nativeReport(programs[0])).basis;
  assertGolden("corpus", judging_version, reports);

  const folder = join(root, "crates/packs/languages");
  const withoutComments = (name) => readFileSync(join(folder, name), "utf8").replace(/^\s*#.*\n/gm, "");
  const files = readdirSync(folder).filter((name) => /^(?!Cargo|foreign).*\.toml$/.test(name));
  assertGolden(
    "languages",
    judging_version,
    Object.fromEntries(files.map((name) => [name, shortHash(withoutComments(name))])),
  );
});

let site;

for (const name of browserNames.filter((name) => hosts.includes(name))) {
  describe(name, () => {
    let host, browser, page;
    before(async () => {
      site ??= buildSite(corpus, join(scratch, "site"), "--publish-secret");
      await site;
      [host, browser] = await Promise.all([serveFiles(join(scratch, "site")), launch(name)]);
      page = await openJudge(browser, host.address);
    });
    after(async () => {
      host?.close();
      await browser?.close();
    });
    for (const program of programs) {
      test(program.title, async () => {
        const report = await judgeOn(page, program);
        assert.deepEqual(hostIndependent(report), hostIndependent(await nativeReport(program)));
        assert.equal(report.provenance, "browser");
      });
    }
  });
}
