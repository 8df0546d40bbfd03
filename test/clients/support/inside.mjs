// Runs a command inside the network namespace. The mock is outside it, behind a socket file; this gives it a port.
import { spawn } from "node:child_process";
import { connect, createServer } from "node:net";
import { networkInterfaces } from "node:os";
import { pipeline } from "node:stream";

const [socket, port, command, ...args] = process.argv.slice(2);
if (Object.keys(networkInterfaces()).join() !== "lo") throw new Error("this is not a namespace with loopback alone");

createServer((client) => pipeline(client, connect(socket), client, () => {})).listen(Number(port), "127.0.0.1", () => {
  const child = spawn(command, args, { stdio: "inherit" }).on("exit", (status) => process.exit(status ?? 1));
  process.on("SIGTERM", () => child.kill());
});
