// Tells `watch.c` which files are the student's, in a run that the judge watches.

const fs = require("fs");

const SITES = "/usr/tests/sites";

/** The first site of each. */
let sites;

function start() {
  sites = new Map(Object.entries(JSON.parse(fs.readFileSync(SITES, "utf8"))));
  host.startWatching();
}

/** Announces the source that is about to be parsed. */
function expect(file, source) {
  if (sites?.has(file)) host.expectFile(sites.get(file), source.split("\n").length, JSON.stringify(file));
}

module.exports = { expect, start };
