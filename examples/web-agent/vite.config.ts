import { defineConfig } from "vite";

export default defineConfig({
  // The browser keeps chats for each origin, so the port is fixed.
  server: { host: "127.0.0.1", port: 8788, strictPort: true },
});
