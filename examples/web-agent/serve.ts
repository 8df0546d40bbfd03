// `npm run example:web [-- --port N]`: bundles the page and serves it on this machine.
import { parseArgs } from "node:util";
import { context } from "esbuild";

const FOLDER = "examples/web-agent";
/** The browser keeps a chat for each origin, so the port is fixed. */
const { port } = parseArgs({ options: { port: { type: "string", default: "8788" } } }).values;

const bundler = await context({
  entryPoints: ["main.tsx", "runner.ts", "style.css", "index.html", "sandbox.html"].map((name) => `${FOLDER}/${name}`),
  loader: { ".html": "copy" },
  outdir: "build/web-agent",
  write: false,
  bundle: true,
  splitting: true,
  format: "esm",
  // esbuild says nothing of this in an installed package, but here pinfold is the repository itself.
  logOverride: { "ignored-bare-import": "silent" },
});
const served = await bundler.serve({ host: "127.0.0.1", port: Number(port) });
console.log(`The web agent is at http://127.0.0.1:${served.port}/`);
