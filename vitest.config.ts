import { defineConfig } from "vitest/config";
import type { ProjectConfig } from "vitest/node";

const project = (name: string, include: string[], more: ProjectConfig = {}) => ({
  extends: true as const,
  test: { name, include, ...more },
});

export default defineConfig({
  test: {
    // These limits only end a hung test; speed is the benchmark's business.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    env: { CLOUDFLARE_CF_FETCH_ENABLED: "false", WRANGLER_SEND_METRICS: "false" },
    projects: [
      project("node", ["test/**/*.test.ts"], { exclude: ["test/{worker,browser,package,frameworks,clients}/**"] }),
      project("workerd", ["test/worker/**/*.test.ts"]),
      project("browser", ["test/browser/**/*.test.ts"]),
      // An install from git fetches the build's own dependencies first.
      project("package", ["test/package/*.test.ts"], { globalSetup: "test/package/setup.ts", hookTimeout: 900_000 }),
      project("frameworks", ["test/frameworks/*.test.ts"], {
        globalSetup: "test/frameworks/setup.ts",
        testTimeout: 300_000,
      }),
      project("clients", ["test/clients/*.test.ts"], {
        globalSetup: "test/clients/setup.ts",
        hookTimeout: 900_000,
        testTimeout: 600_000,
        fileParallelism: false,
      }),
    ],
  },
});
