// `npm run example:web [-- --port N]`: bundles the page and serves it on this machine.
import { parseArgs } from "node:util";
import { build, context } from "esbuild";

const FOLDER = "examples/web-agent";
const OUT = "build/web-agent";
/** The browser keeps a chat for each origin, so the port is fixed. */
const { port } = parseArgs({ options: { port: { type: "string", default: "8788" } } }).values;

// The page is bundled anew for each request, and the compiler that runs the shop's tests is too large for that.
await build({ entryPoints: ["typescript"], outfile: `${OUT}/typescript.js`, bundle: true, format: "esm" });

const bundler = await context({
  entryPoints: ["main.tsx", "runner.ts", "style.css", "index.html", "sandbox.html"].map((name) => `${FOLDER}/${name}`),
  loader: { ".html": "copy" },
  outdir: OUT,
  write: false,
  bundle: true,
  format: "esm",
  alias: { typescript: "/typescript.js" },
  external: ["/typescript.js"],
  // esbuild says nothing of this in an installed package, but here pinfold is the repository itself.
  logOverride: { "ignored-bare-import": "silent" },
});
const served = await bundler.serve({ host: "127.0.0.1", port: Number(port), servedir: OUT });
console.log(`The web agent is at http://127.0.0.1:${served.port}/`);
// esbuild serves from a process of its own, which would outlive this one.
process.once("SIGTERM", () => bundler.dispose());
