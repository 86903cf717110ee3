// A Postgres of its own for a test, on loopback.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { run } from "./command.mjs";

const DEBIAN = "/usr/lib/postgresql";
/** Postgres refuses to run as root. */
const USER = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
/** The shell clears up when its input ends, even if the test was killed. */
const SCRIPT = `folder=$(mktemp -d) || exit
  "$1/initdb" --no-sync --auth trust --username judge --encoding UTF8 --locale C "$folder/data" >/dev/null &&
  { "$1/postgres" -D "$folder/data" -h 127.0.0.1 -p "$2" -k '' -F >/dev/null 2>&1 & read _; kill -QUIT $!; wait; }
  rm -rf "$folder"`;

function programs() {
  const debian = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : [];
  const initdb = [...process.env.PATH.split(delimiter), ...debian]
    .map((folder) => join(folder, "initdb"))
    .find(existsSync);
  assert.ok(initdb, "Postgres is not installed; `cargo xtask test` installs it");
  return dirname(realpathSync(initdb));
}

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

export async function startPostgres() {
  const [folder, port] = [programs(), await freePort()];
  const options = { ...USER, cwd: "/", env: { PATH: process.env.PATH }, stdio: ["pipe", "ignore", "inherit"] };
  const shell = spawn("sh", ["-c", SCRIPT, "sh", folder, port], options);
  const url = `postgres://judge@127.0.0.1:${port}/postgres`;
  while ((await run(join(folder, "pg_isready"), ["--dbname", url])).status !== 0) {
    assert.equal(shell.exitCode, null, "Postgres could not be set up");
    await setTimeout(100);
  }
  return { url, stop: () => shell.stdin.end() };
}
