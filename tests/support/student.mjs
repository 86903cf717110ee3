// Uses the site's page as a student does: by its labels, keys and files.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { root } from "./command.mjs";
import { temporaryFolder } from "./files.mjs";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const TIMEOUT = Number(process.env.TIMEOUT ?? 600_000);

export function example(path) {
  return readFileSync(join(root, "examples", path), "utf8");
}

export function write(folder, files) {
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  return folder;
}

/** A new folder of problems: some of the examples, and any more files. */
export function course(examples, files = {}) {
  const folder = temporaryFolder();
  for (const id of examples) cpSync(join(root, "examples", id), join(folder, id), { recursive: true });
  return write(folder, files);
}

export class Student {
  /** Errors in the page, breaches of its security policy among them. */
  errors = [];

  /** `context` is a browser or one of its contexts. `prepare` runs in the page before its own scripts. */
  static async visit(context, address, { prepare, viewport = { width: 1280, height: 800 } } = {}) {
    const student = Object.assign(new Student(), { page: await context.newPage() });
    student.page.setDefaultTimeout(TIMEOUT);
    student.page.on("pageerror", (error) => student.errors.push(error.message));
    student.page.on(
      "console",
      (message) => /Content.Security.Policy/.test(message.text()) && student.errors.push(message.text()),
    );
    await student.page.setViewport(viewport);
    if (prepare) await student.page.evaluateOnNewDocument(prepare);
    await student.page.goto(address);
    await student.page.waitForSelector("main h1");
    return student;
  }

  /** For a page that holds the site in a frame. */
  static async inFrame(context, address) {
    const [outer, student] = [await context.newPage(), new Student()];
    outer.on("pageerror", (error) => student.errors.push(error.message));
    outer.setDefaultTimeout(TIMEOUT);
    await outer.setViewport({ width: 1280, height: 800 });
    await outer.goto(address);
    const frame = await outer.waitForFrame((one) => one.parentFrame() && one.url().startsWith("http"));
    await frame.waitForSelector("main h1");
    return Object.assign(student, { page: Object.assign(frame, { keyboard: outer.keyboard }) });
  }

  until(condition, ...args) {
    return this.page.waitForFunction(condition, { polling: 100 }, ...args).catch(async (cause) => {
      const shown = await this.texts(".notices, .results, .console, dialog");
      throw new Error(`waited for ${condition} with ${args}; the page has ${[...this.errors, ...shown]}`, { cause });
    });
  }

  sees(text, within = "body") {
    return this.until((text, within) => document.querySelector(within)?.textContent.includes(text), text, within);
  }

  texts(selector) {
    return this.page.$$eval(selector, (all) => all.map((one) => one.textContent.trim()));
  }

  async open(problem) {
    const old = await this.page.$(".problem");
    await this.page.evaluate((id) => location.assign(`#/problem/${id}`), problem);
    await this.until((old) => ![old, null].includes(document.querySelector(".problem")), old);
  }

  async reload() {
    await this.page.reload();
    await this.page.waitForSelector("main h1");
  }

  /** Clicks the button, tab or link whose label starts with this. A result's buttons move until it is explained. */
  async press(label, within = "body") {
    const find = (label, within) => {
      const scope = document.querySelector("dialog") ?? document.querySelector(within);
      const found = [...(scope?.querySelectorAll("button:not([aria-disabled]), a, summary") ?? [])].find(
        (one) => one.checkVisibility() && (one.ariaLabel ?? one.textContent).trim().startsWith(label),
      );
      return !found?.closest("[data-explaining]") && found;
    };
    await (await this.until(find, label, within)).click();
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.down(key);
    for (const key of keys.toReversed()) await this.page.keyboard.up(key);
  }

  /** Pastes a source over what is in the editor. */
  async write(language, source) {
    await (await this.page.waitForSelector("select[name=language]")).select(language);
    await this.page.click(".cm-content");
    await this.keys("Control", "a");
    await this.page.$eval(
      ".cm-content",
      (editor, source) => {
        const clipboardData = { getData: () => source };
        editor.dispatchEvent(Object.assign(new Event("paste", { bubbles: true, cancelable: true }), { clipboardData }));
      },
      source,
    );
  }

  async source() {
    await this.page.waitForSelector(".cm-line");
    return this.page.$$eval(".cm-line", (lines) => lines.map((line) => line.textContent).join("\n"));
  }

  /** Presses a button that runs the program, and gives the heading of the result. */
  async result(button = "Judge all") {
    await this.page.evaluate(() => {
      globalThis.hasRun = false;
      const observer = new MutationObserver(() => (globalThis.hasRun = true));
      observer.observe(document.querySelector(".results"), { attributeFilter: ["data-state"] });
    });
    await (typeof button === "string" ? this.press(button) : this.keys(...button));
    await this.until(() => globalThis.hasRun && document.querySelector(".results").dataset.state === "done");
    return (await this.texts(".verdict h2"))[0];
  }

  /** Waits until the result that is shown has been explained, and gives the sentence if there is one. */
  async explanation() {
    await this.until(() => document.querySelector(".results[data-verdict]:not([data-explaining])"));
    return (await this.texts(".advice .sentence"))[0];
  }

  /** Presses a button of the stepper, or its keys. Gives the line that the editor then shows as the next to run. */
  async step(button) {
    const before = await this.page.$eval(".stepper", (stepper) => stepper.dataset.step);
    await (typeof button === "string" ? this.press(button, ".stepper") : this.keys(...button));
    await this.until(
      (before) => document.querySelector(`.stepper:not([data-moving], [data-step="${before}"])`),
      before,
    );
    return (await this.texts(".cm-stepLine"))[0];
  }

  /** Enters a code, through the button that has this label or in the dialog that is open. */
  async signIn({ code }, button = "Sign in") {
    if (button) await this.press(button);
    await this.page.waitForSelector("[name=code]");
    await this.page.type("[name=code]", `${code}\n`);
    await this.until(() => !document.querySelector("[name=code]"));
  }

  async signOut({ name }) {
    await this.press(name);
    await this.press("Sign out");
    await this.sees("Sign in", "header");
  }

  async history() {
    await this.press("History");
    return this.texts(".attempt strong");
  }

  /** As when the student comes back to the tab, which makes the page look for news. */
  comeBack() {
    return this.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  }

  async choose(button, ...files) {
    const [chooser] = await Promise.all([this.page.waitForFileChooser(), this.press(button)]);
    await chooser.accept(files);
  }

  /** Presses a button that saves a file, and gives the file's text. */
  async download(button) {
    await this.page.evaluate(() => {
      globalThis.saved = undefined;
      URL.createObjectURL = (blob) => {
        globalThis.saved = blob;
        return "blob:taken";
      };
      HTMLAnchorElement.prototype.click = () => {};
    });
    await this.press(button);
    await this.until(() => globalThis.saved);
    return this.page.evaluate(() => globalThis.saved.text());
  }

  /** Waits until the page would load with no network. */
  isKept() {
    return this.until(() => navigator.serviceWorker.controller?.state === "activated");
  }

  /** Runs axe-core in the light theme and the dark. `SCREENSHOTS=folder` also keeps pictures of the state. */
  async audit(state) {
    if (!(await this.page.evaluate(() => "axe" in globalThis))) await this.page.evaluate(AXE);
    for (const theme of ["dark", "light"]) {
      await this.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: theme }]);
      const violations = await this.page.evaluate(async (theme) => {
        for (const animation of document.getAnimations()) if (animation instanceof CSSTransition) animation.finish();
        // Only colours differ between the themes.
        const { violations } = await axe.run(theme === "dark" ? { runOnly: ["color-contrast"] } : {});
        return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
      }, theme);
      if (process.env.SCREENSHOTS)
        await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${state}-${theme}.png`) });
      assert.deepEqual(violations, [], `${state}, ${theme}`);
    }
  }

  async leave() {
    await this.page.close();
    assert.deepEqual(this.errors, []);
  }
}
