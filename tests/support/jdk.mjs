// Runs Java programs on HotSpot, for comparison. `NATIVE_JDK` names the home of a JDK 21; otherwise one is installed.

import { existsSync, mkdirSync, mkdtempSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, run, succeed } from "./command.mjs";
import { temporaryFolder } from "./files.mjs";

const PACKAGE = "openjdk=21.0.10";
/** The judge's locale and zone, and whole exceptions even from hot code. */
const SETTINGS = [
  "-Duser.language=en",
  "-Duser.country=US",
  "-Duser.timezone=UTC",
  "-XX:-OmitStackTraceInFastThrow",
  "-XX:+UseSerialGC",
];

async function install() {
  const folder = join(root, "target", PACKAGE.replace("=", "-"));
  if (!existsSync(folder)) {
    // Another test may be installing it too, so it appears whole or not at all.
    mkdirSync(join(root, "target"), { recursive: true });
    const prefix = join(mkdtempSync(`${folder}-`), "jdk");
    const from = ["--override-channels", "--channel", "conda-forge"];
    const client = (await run("sh", ["-c", "command -v micromamba || command -v mamba || echo conda"])).stdout;
    await succeed(`${client}`.trim(), ["create", "--yes", "--quiet", ...from, "--prefix", prefix, PACKAGE]);
    if (!existsSync(folder)) renameSync(prefix, folder);
  }
  return join(folder, "lib/jvm");
}

let home;

/** The path of `java` or `javac`. */
export async function jdkTool(name) {
  home ??= process.env.NATIVE_JDK ?? install();
  return join(await home, "bin", name);
}

/** Compiles a source whose class is `Main`, and gives the command that runs it. */
export async function hotSpotCommand(source) {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "Main.java"), source);
  await succeed(await jdkTool("javac"), ["-g", join(folder, "Main.java")]);
  return ["env", ["LC_ALL=C.UTF-8", await jdkTool("java"), ...SETTINGS, "-cp", folder, "Main"]];
}
