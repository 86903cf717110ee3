// Drives WebKitGTK, the engine of Safari, through WebDriver. It needs a screen, so it gets a virtual one.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createServer } from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import { temporaryFolder } from "./files.mjs";

const TIMEOUT = Number(process.env.TIMEOUT ?? 600_000);

async function freePort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

async function eventually(attempt, describe) {
  for (const deadline = Date.now() + TIMEOUT; Date.now() < deadline; await pause(100)) {
    const found = await attempt();
    if (found) return found;
  }
  assert.fail(await describe());
}

export async function launchWebKit() {
  const [port, home] = [await freePort(), temporaryFolder()];
  const env = { ...process.env, HOME: home, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], {
    env,
    detached: true,
    stdio: "ignore",
  });
  const send = async (path, body, method = "POST") => {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${value?.error} ${value?.message}`);
    return value;
  };
  const isUp = () => {
    assert.equal(driver.exitCode, null, "WebKitWebDriver is not installed; `cargo xtask test` installs it");
    return send("status", undefined, "GET").catch(() => false);
  };
  await eventually(isUp, () => "WebKitWebDriver did not start");
  const { sessionId } = await send("session", { capabilities: {} });
  const command = (path, body = {}) => send(`session/${sessionId}/${path}`, body);
  await command("window/rect", { width: 1280, height: 900 });

  const evaluate = (code, ...args) => command("execute/sync", { script: `return (${code})(...arguments)`, args });
  const until = (code, ...args) =>
    eventually(
      () => evaluate(code, ...args),
      async () => `waited for ${args}; the page has ${await evaluate(() => document.body.textContent)}`,
    );
  const element = async (code, ...args) => `element/${Object.values(await until(code, ...args))[0]}`;
  const labelled = (label) =>
    [...(document.querySelector("dialog") ?? document).querySelectorAll("button:not([aria-disabled])")].find((one) =>
      (one.ariaLabel ?? one.textContent).trim().startsWith(label),
    );
  return {
    evaluate,
    until,
    visit: (url) => command("url", { url }),
    reload: () => command("refresh"),
    sees: (text) => until((text) => document.body.textContent.includes(text), text),
    press: async (label) => command(`${await element(labelled, label)}/click`),
    type: async (selector, text) =>
      command(`${await element((selector) => document.querySelector(selector), selector)}/value`, { text }),
    close: () => send(`session/${sessionId}`, undefined, "DELETE").finally(() => process.kill(-driver.pid)),
  };
}
