// One of several processes that append to the same ledger.
import { openLedger } from "../../../src/cli/local/ledger-file.ts";

const [folder, name, count, bytes] = process.argv.slice(2);
const append = openLedger(folder, (warning) => console.error(warning), JSON.parse(bytes));
process.send("ready");
process.once("message", () => {
  for (let steps = 0; steps < Number(count); steps++) {
    const own = { "gen_ai.conversation.id": name.repeat(500), "pinfold.steps": steps };
    append({ "pinfold.version": 1, time: new Date().toISOString(), "pinfold.measured": false, ...own });
  }
  process.disconnect();
});
