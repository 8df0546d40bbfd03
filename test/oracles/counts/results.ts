// A tool's result that holds one or two generated tables.
import { seeded } from "../../support/random.js";
import { PRINTERS } from "./print.js";
import { someData } from "./rows.js";

export function someResult(seed: number) {
  const random = seeded(seed);
  const format = random.pick(Object.keys(PRINTERS));
  const isPlain = random.chance(0.25);
  const suffixes = format !== "JSON lines" && !isPlain && random.chance(0.2) ? ["", "b"] : [""];
  const printed = suffixes.map((suffix) => PRINTERS[format](someData(random, isPlain, suffix), random, isPlain));
  const between = random.pick(["\n", "\n\n", "\n\nReturns\n"]);
  let text = printed.map((one) => one.text).join(between) + random.pick(["", "\n"]);
  const secondLine = `${printed[0].text}${between}`.split("\n").length;
  let data = printed.map((one) => one.data);
  const isEnveloped = format === "JSON" && random.chance(0.3);
  if (format === "JSON") {
    const lists = printed.map((one, at) => `"list${at}":${one.text}`);
    if (lists.length > 1 || random.chance(0.5)) text = `{"data":{${lists}},"next":null}`;
    if (isEnveloped) text = JSON.stringify({ content: [{ type: "text", text }] });
  } else if (random.chance(0.2)) {
    // As Windows saves it, with the line ends in cells too. psql's own layout shows those, and not their bytes.
    text = text.replaceAll("\n", "\r\n");
    const saved = (value) => (typeof value === "string" ? value.replaceAll("\n", "\r\n") : value);
    if (/SV/.test(format)) data = data.map(({ names, rows }) => ({ names, rows: rows.map((row) => row.map(saved)) }));
  }
  if (!isEnveloped && random.chance(0.1)) text = `\uFEFF${text}`;
  return { format, isPlain, isEnveloped, text, data, secondLine, packs: random.chance(0.3) };
}
