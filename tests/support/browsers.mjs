// Starts the browsers that are installed. A missing one fails the test.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import puppeteer from "puppeteer-core";

const BROWSERS = {
  chromium: {
    programs: ["chromium", "chromium-browser", "google-chrome"],
    browser: "chrome",
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-component-update",
      // Chromium refuses to start as root with its sandbox on.
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  },
  firefox: { programs: ["firefox-esr", "firefox"], browser: "firefox", args: [] },
};

export const browserNames = Object.keys(BROWSERS);

/** Launches `chromium` or `firefox`, found on the PATH or named by `CHROMIUM` or `FIREFOX`. */
export function launch(name, { args: more = [], ...options } = {}) {
  const { programs, browser, args } = BROWSERS[name];
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) => programs.map((file) => join(folder, file)));
  const executablePath = process.env[name.toUpperCase()] ?? candidates.find(existsSync);
  if (!executablePath) throw new Error(`${name} is not installed; \`cargo xtask test\` installs it`);
  const timeout = 1_200_000;
  return puppeteer.launch({
    browser,
    executablePath,
    args: [...args, ...more],
    timeout,
    protocolTimeout: timeout,
    ...options,
  });
}

/** A page at a site's address on which `globalThis.judge` is what its `wasmjudge.js` opens. */
export async function openJudge(browser, address) {
  const page = await browser.newPage();
  await page.goto(new URL("blank.html", address).href, { timeout: 0 });
  await page.evaluate(async () => {
    globalThis.judge = await (await import(new URL("wasmjudge.js", location.href))).open();
  });
  return page;
}

/** Judges a source, which is a string or a Buffer, on such a page. */
export function judgeOn(page, { problem, language, source }) {
  const isText = typeof source === "string";
  return page
    .evaluate(
      async (problem, language, text, isText) => {
        const source = isText ? text : Uint8Array.fromBase64(text);
        return JSON.stringify(await globalThis.judge.judge({ problem, language, source }));
      },
      problem,
      language,
      isText ? source : source.toString("base64"),
      isText,
    )
    .then(JSON.parse);
}
