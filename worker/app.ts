// The service on Cloudflare: the app of src/server/, with keys, stored conversations and the playground.
import manifest from "../package.json" with { type: "json" };
import { createApp } from "../src/server/app.js";
import { conversations } from "./conversations/index.js";
import { playground } from "./playground/serve.js";

export const app = createApp({ version: manifest.version })
  .route("/", playground)
  .route("/v1/conversations", conversations);
