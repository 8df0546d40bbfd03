// What HTTPS_PROXY points at. It answers for every host itself, under a certificate of its own, and forwards nothing.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import type { Server } from "node:http";
import { join } from "node:path";
import { createSecureContext, TLSSocket } from "node:tls";

/** Gives the file of the authority that a client must trust. */
export function answerForEveryHost(server: Server, folder: string) {
  mkdirSync(folder);
  function certify(name: string, ...more: string[]) {
    const [key, cert] = ["key", "pem"].map((type) => join(folder, `${name}.${type}`));
    const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2".split(" ");
    execFileSync("openssl", [...request, "-subj", `/CN=${name}`, "-keyout", key, "-out", cert, ...more], {
      stdio: "pipe",
    });
    return { key, cert };
  }
  const authority = certify("authority");
  const contexts = new Map<string, ReturnType<typeof createSecureContext>>();
  function contextFor(host: string) {
    const extensions = [`subjectAltName=DNS:${host}`, "basicConstraints=CA:FALSE"].flatMap((line) => ["-addext", line]);
    const { key, cert } = certify(host, "-CA", authority.cert, "-CAkey", authority.key, ...extensions);
    return createSecureContext({ key: readFileSync(key), cert: readFileSync(cert) });
  }

  server.on("connect", ({ url = "" }, socket) => {
    const [host] = url.split(":");
    if (!contexts.has(host)) contexts.set(host, contextFor(host));
    socket.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
    server.emit("connection", new TLSSocket(socket, { isServer: true, secureContext: contexts.get(host) }));
  });
  return authority.cert;
}
