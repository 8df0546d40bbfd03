// `npm run screenshot`: makes docs/playground.png from the playground as it opens.
import { launchChromium, openPage } from "../test/browser/support/chromium.js";
import { startWorker } from "../test/worker/support/start.js";

const [worker, browser] = await Promise.all([startWorker(), launchChromium()]);
try {
  const { page } = await openPage(browser, worker.url, {
    viewport: { width: 1280, height: 1400 },
    colorScheme: "light",
  });
  const newest = (await page.getByRole("article").first().boundingBox())!;
  await page.screenshot({
    path: "docs/playground.png",
    clip: { x: 0, y: 0, width: 1280, height: newest.y + newest.height + 8 },
  });
} finally {
  await Promise.all([browser.close(), worker.stop()]);
}
