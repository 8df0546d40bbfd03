// A scripted run of 30 steps with five tools of three servers: for each of six suppliers the agent reads its notes,
// opens its site and its prices, and files the result. The user speaks four times.
import { seeded } from "../../test/support/random.js";
import type { Call, Turn } from "../../test/support/story.js";
import { article, records, sentence, snapshot } from "../../test/support/texts.js";

export const SYSTEM =
  "You help a purchasing team to keep its records of suppliers up to date. Check each fact at its source.";
export const TASK =
  "Go through our six suppliers. Compare our notes on each with the prices on its site, and file what changed in Notion.";

const SUPPLIERS = ["alder", "birch", "cedar", "damson", "elder", "fir"];
const REMARKS: Readonly<Record<string, string>> = {
  birch: "Give all prices in euros from here on, and without tax.",
  cedar: "Leave out anything that we order less than twice a year.",
  elder: "When you are done, tell me which supplier has risen most.",
};

export function scriptedTurns(): Turn[] {
  const random = seeded(24);
  const page = (): string => snapshot(Array.from({ length: 60 }, () => sentence(random, 4)));
  return SUPPLIERS.flatMap((name) => {
    const calls: Call[] = [
      { name: "files__read_text_file", input: { path: `suppliers/${name}.md` }, result: article(random, 12) },
      { name: "playwright__browser_navigate", input: { url: `https://${name}.example` }, result: page() },
      { name: "playwright__browser_click", input: { element: "Prices", target: "e7" }, result: page() },
      { name: "notion__API-post-search", input: { query: name }, result: JSON.stringify(records(random, 8)) },
      {
        name: "notion__API-post-page",
        input: { parent: { page_id: name }, properties: { title: sentence(random, 60) } },
        result: JSON.stringify(records(random, 2)),
      },
    ];
    return calls.map((call, at) => ({
      text: sentence(random, 20),
      calls: [call],
      user: at === 4 ? REMARKS[name] : undefined,
    }));
  });
}
