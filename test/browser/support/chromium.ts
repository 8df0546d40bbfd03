import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** `$CHROMIUM`, or the Chromium on PATH. */
export function chromiumPath() {
  const onPath = NAMES.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath)
    throw new Error(`found none of ${NAMES.join(", ")} on PATH; install one, or set CHROMIUM to its path`);
  return executablePath;
}

export const launchChromium = () => chromium.launch({ executablePath: chromiumPath() });

/**
 * Opens a page in a fresh profile. `problems` gathers its console errors, uncaught exceptions and CSP violations, and
 * any request to an origin other than its own and `alsoAllowed`, which is stopped.
 */
export async function openPage(
  browser: Browser,
  url: string,
  { alsoAllowed = [], ...settings }: BrowserContextOptions & { alsoAllowed?: string[] } = {},
) {
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...settings });
  const problems: string[] = [];
  const allowed = [new URL(url).origin, ...alsoAllowed];
  await context.route(
    ({ origin }) => !allowed.includes(origin),
    (route) => {
      problems.push(`request to ${route.request().url()}`);
      return route.abort();
    },
  );
  const page = await context.newPage();
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  await page.goto(url);
  return { page, problems };
}
