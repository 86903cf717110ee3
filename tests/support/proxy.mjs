// An HTTPS proxy with a certificate of its own, as an operator would put before the server.

import { readFileSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:https";
import { join } from "node:path";
import { succeed } from "./command.mjs";
import { temporaryFolder } from "./files.mjs";

const PREFIX = "/judge/";

/** Serves what is at `target` under a sub-path, passing the `Host` header on. */
export async function startProxy(target) {
  const [key, cert] = ["key", "cert"].map((name) => join(temporaryFolder(), name));
  const subject = ["-subj", "/CN=localhost", "-keyout", key, "-out", cert];
  subject.push("-addext", "subjectAltName=DNS:localhost", "-addext", "basicConstraints=critical,CA:FALSE");
  await succeed("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "1", ...subject]);
  const server = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (incoming, outgoing) => {
    const { url, method, headers } = incoming;
    if (!url.startsWith(PREFIX)) return outgoing.writeHead(404).end();
    const forwarded = request(new URL(url.slice(PREFIX.length), target), { method, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { address: `https://localhost:${server.address().port}${PREFIX}`, certificate: cert, close };
}
