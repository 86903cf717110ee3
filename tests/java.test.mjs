// Java in the page.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { judgeOn, launch, openJudge } from "./support/browsers.mjs";
import { buildSite } from "./support/command.mjs";
import { serveFiles, temporaryFolder } from "./support/files.mjs";
import { course, example, Student, write } from "./support/student.mjs";

const SUM = example("sum/solutions/accepted/Sum.java");

async function publish(t, problems, browserName = "chromium") {
  const site = temporaryFolder();
  await buildSite(problems, site);
  const [browser, server] = await Promise.all([launch(browserName), serveFiles(site)]);
  t.after(() => browser.close());
  t.after(server.close);
  return { browser, server };
}

test("a student solves an example in Java offline, past a marked error and a marked crash", async (t) => {
  const { browser, server } = await publish(t, course(["sum", "guess"], { "site.toml": 'languages = ["java"]' }));
  const student = await Student.visit(browser, `${server.address}#/problem/guess`);
  await student.write("java", example("guess/solutions/accepted/Halving.java"));
  assert.equal(await student.result(), "Accepted");
  await student.open("sum");
  await student.result();
  await student.isKept();
  server.close();
  await student.reload();

  await student.write("java", SUM.replace("+ in.nextLong()", "/* é */ + in.nextLnog()"));
  assert.equal(await student.result(), "Compile error");
  assert.deepEqual(await student.texts(".cm-lintRange-error"), ["nextLnog"]);
  assert.match(await student.explanation(), /^Line 6 uses nextLnog, but Scanner has no member of that name/);
  assert.ok((await student.texts(".code-keyword")).includes("static"));

  await student.write("java", SUM.replace("+ in.nextLong()", "+ in.nextLong() + in.nextLong()"));
  assert.equal(await student.result(), "Runtime error");
  assert.match(await student.explanation(), /^Line 6 reads more, but the input has ended\./);
  assert.match((await student.texts(".cm-line:has(.cm-lintRange-error)")).join(), /^System\.out\.println/);
  await student.audit("explained-java");

  await student.write("java", SUM);
  assert.equal(await student.result(), "Accepted");
  await student.leave();
});

test("a program of two files gets tabs, talks at the console, and is marked in the file that crashes", async (t) => {
  const { browser, server } = await publish(t, course(["sum"], { "site.toml": 'languages = ["javascript", "java"]' }));
  const sources = {
    "Asker.java": `public class Asker {
    public static void main(String[] args) {
        System.out.print("Number? ");
        System.out.println(Halver.of(new java.util.Scanner(System.in).nextLine()));
    }
}`,
    "Halver.java": `class Halver {
    static int of(String text) {
        return Integer.parseInt(text) / 2;
    }
}`,
  };
  const folder = write(temporaryFolder(), sources);
  const student = await Student.visit(browser, `${server.address}#/problem/sum`);
  await student.choose("Open a file", ...Object.keys(sources).map((name) => join(folder, name)));
  await student.sees("Halver.java", ".code .tabs");
  assert.equal(await student.result("Run samples"), "Runtime error");
  assert.match(await student.explanation(), /^Line 3 turns the text "\d+ \d+" into a number/);
  await student.press("Halver.java", ".code .tabs");
  assert.deepEqual(await student.texts(".cm-line:has(.cm-lintRange-error)"), ["return Integer.parseInt(text) / 2;"]);

  await student.press("Console");
  await student.press("Start");
  await student.sees("Number? ", ".console pre");
  await student.page.keyboard.type("84\n");
  await student.sees("The program has ended");
  assert.deepEqual(await student.texts(".console pre"), ["Number? 84\n42"]);
  await student.leave();
});

test("an interactor in Java runs in Firefox, on a site that has no Java compiler", async (t) => {
  const problems = course([], {
    "site.toml": 'languages = ["javascript"]',
    "p/problem.toml": '[interactor]\nsource = "Ask.java"\nprotocol = "simple"',
    "p/1.in": "21",
    "p/Ask.java": `import java.util.Scanner;
class Ask {
    public static void main(String[] args) throws Exception {
        int number = new Scanner(new java.io.File(args[0])).nextInt();
        System.out.println(number);
        System.exit(new Scanner(System.in).nextInt() == 2 * number ? 0 : 1);
    }
}`,
  });
  const { browser, server } = await publish(t, problems, "firefox");
  const page = await openJudge(browser, server.address);
  const verdictOf = async (source) => (await judgeOn(page, { problem: "p", language: "javascript", source })).verdict;
  assert.deepEqual([await verdictOf("console.log(42)"), await verdictOf("console.log(41)")], ["AC", "WA"]);
});
