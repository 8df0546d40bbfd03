// The service on Cloudflare: the app of src/server/, with keys, stored conversations and the playground.
import { createApp } from "../src/server/app.js";
import { conversations } from "./conversations/index.js";
import { host } from "./host.js";
import { playground } from "./playground/serve.js";

export const app = createApp(host).route("/", playground).route("/v1/conversations", conversations);
