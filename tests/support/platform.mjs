// A course platform that we did not write: PyPI's lti1p3platform, on localhost, which is another site than 127.0.0.1.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { root, succeed } from "./command.mjs";

const REQUIREMENTS = join(import.meta.dirname, "platform/requirements.txt");

async function install() {
  const pins = createHash("sha256").update(readFileSync(REQUIREMENTS)).digest("hex").slice(0, 12);
  const folder = join(root, "target", `lti1p3platform-${pins}`);
  if (!existsSync(folder)) {
    // Another test may be installing it too, so it appears whole or not at all.
    mkdirSync(join(root, "target"), { recursive: true });
    const partial = mkdtempSync(`${folder}-`);
    await succeed("python3", ["-m", "pip", "install", "--quiet", "--no-deps", "--target", partial, "-r", REQUIREMENTS]);
    if (!existsSync(folder)) renameSync(partial, folder);
  }
  return folder;
}

let library;

export async function startPlatform() {
  library ??= install();
  const options = { env: { ...process.env, PYTHONPATH: await library }, stdio: ["pipe", "pipe", "inherit"] };
  const child = spawn("python3", ["-W", "ignore", join(import.meta.dirname, "platform/serve.py")], options);
  for await (const address of createInterface(child.stdout)) {
    const post = async (path, value = {}) => {
      const init = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(value) };
      return (await fetch(`${address}/${path}`, init)).json();
    };
    return {
      address,
      stop: () => child.kill(),
      /** What it has been sent so far. */
      state: () => post("state"),
      /** From now on it answers each of these paths with `[status, headers, body]`, and others as usual. */
      answer: (answers) => post("state", { answers }),
      replaceKeys: () => post("new-keys"),
      /** A page of a course that starts this launch. `platform/serve.py` reads its fields. */
      coursePage: (launch) => `${address}/course?${new URLSearchParams({ launch: JSON.stringify(launch) })}`,
      /** Where it sends its administrator's browser, once they have pasted a registration address. */
      registrationPage: (invitation, configuration = `${address}/configuration`) =>
        `${invitation}&${new URLSearchParams({ openid_configuration: configuration, registration_token: "registration-token" })}`,
    };
  }
  assert.fail("the platform did not start");
}
