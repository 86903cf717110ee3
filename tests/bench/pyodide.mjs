// Runs Python programs in Pyodide, in a browser. The time to load it is not counted.

import { readFileSync } from "node:fs";
import { launch } from "../support/browsers.mjs";
import { serveFiles } from "../support/files.mjs";
import { here } from "./support.mjs";

/** The streams are files, as they are for the native runtimes. A program may close them, so each gets new ones. */
const RUNNER = `
import gc, hashlib, os, sys, time
for number, name, flags in (0, "/input", os.O_RDONLY), (1, "/output", os.O_WRONLY | os.O_CREAT | os.O_TRUNC):
    if (opened := os.open(name, flags)) != number:
        os.dup2(opened, number)
        os.close(opened)
sys.stdin, sys.stdout = open(0, closefd=False), open(1, "w", closefd=False)
sys.setrecursionlimit(1000)
gc.collect()
code, scope = compile(open("/main.py", "rb").read(), "main.py", "exec"), {"__name__": "__main__"}
began = time.perf_counter()
try:
    exec(code, scope)
except SystemExit as ending:
    assert not ending.code
sys.stdout.flush()
seconds = time.perf_counter() - began
scope.clear()
f"{seconds} {hashlib.sha256(open('/output', 'rb').read()).hexdigest()}"
`;

async function runInPage(runner, source, input) {
  globalThis.pyodide ??= await (await import(new URL("pyodide.mjs", location.href))).loadPyodide();
  pyodide.FS.writeFile("/main.py", Uint8Array.fromBase64(source));
  pyodide.FS.writeFile("/input", Uint8Array.fromBase64(input));
  try {
    return pyodide.runPython(runner);
  } catch {
    // Some failures, such as a stack overflow, leave it unusable.
    globalThis.pyodide = undefined;
  }
}

/** Gives `use` a function that runs `{ file, input }`. That gives `{ seconds, output }`, or nothing on a failure. */
export async function withPyodide(browserName, use) {
  const [host, browser] = await Promise.all([serveFiles(here("../node_modules/pyodide")), launch(browserName)]);
  try {
    const page = await browser.newPage();
    await page.goto(new URL("blank.html", host.address).href);
    return await use(async ({ file, input }) => {
      const said = await page.evaluate(runInPage, RUNNER, readFileSync(file, "base64"), readFileSync(input, "base64"));
      return said && { seconds: Number(said.split(" ")[0]), output: said.split(" ")[1] };
    });
  } finally {
    await browser.close();
    host.close();
  }
}
