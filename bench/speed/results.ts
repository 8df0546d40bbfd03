// One seeded tool result of each kind, of about a given length.
import { flat, logOf, sourceOf, wordsFrom } from "./inputs.js";

export interface Result {
  readonly tool: string;
  readonly input: object;
  readonly text: string;
}

type Words = ReturnType<typeof wordsFrom>;

function filled(length: number, part: (words: Words, at: number) => string, separator = "\n"): string {
  const words = wordsFrom(length);
  const parts: string[] = [];
  for (let size = 0; size < length; size += parts.at(-1)!.length + 1) parts.push(part(words, parts.length));
  return parts.join(separator);
}

const sentence = ({ word, next }: Words): string =>
  `The ${word()} of a ${word()} is kept for ${next(90)} days after its ${word()}.`;
const paragraph = (words: Words): string => Array.from({ length: 5 }, () => sentence(words)).join(" ");
const shell = (command: string, text: string): Result => ({ tool: "bash", input: { command }, text: flat(text) });

function section(words: Words, at: number): string {
  const { word } = words;
  const item = (): string => `<li class="entry"><a href="/docs/${word()}/${word()}">${word()} ${word()}</a></li>`;
  const body = `<p>${paragraph(words)} See <code>${word()}.find()</code>.</p><ul>${item()}${item()}${item()}</ul>`;
  return `<section id="s${at}" class="doc"><h2>${at}. The ${word()}</h2>\n${body}</section>`;
}

function record({ word, next }: Words, id: number): string {
  const state = next(200) === 0 ? "disputed" : "settled";
  return JSON.stringify({
    id,
    name: `${word()} ${word()}`,
    state,
    total: next(99_999) / 100,
    tags: [word(), word()],
    owner: { id: next(500) },
  });
}

/** As an issue tracker's API gives it: long values, objects within objects, and members that may be null. */
function ticket(words: Words, id: number): string {
  const { word, next } = words;
  const user = (login = word()) => ({ login, id: next(1e7), url: `https://example.com/users/${login}`, admin: false });
  const labels = Array.from({ length: next(3) }, () => ({ id: next(1e6), name: word() }));
  const assignee = next(3) ? null : user();
  return JSON.stringify(
    { id, title: sentence(words), user: user(), labels, assignee, body: paragraph(words) },
    null,
    2,
  );
}

const answer = (text: string): Result => ({ tool: "list_orders", input: {}, text: flat(text) });

function hunk({ word, next }: Words, at: number): string {
  const path = `src/${word()}/${word()}${at}.ts`;
  const context = ` const ${word()} = ${next(99)};\n`.repeat(3);
  return `diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}\n@@ -9,7 +9,7 @@\n${context}-old(${word()});\n+fresh(${word()});\n${context.trimEnd()}`;
}

function control({ word }: Words, at: number): string {
  return `  - listitem [ref=e${3 * at + 2}]:\n    - link "${word()} ${at}" [ref=e${3 * at + 3}]\n    - button "Add ${word()}" [ref=e${3 * at + 4}]`;
}

export const RESULTS = {
  log: (length) => shell("npm test", logOf(length)),
  page: (length) => ({
    tool: "web_fetch",
    input: { url: "https://example.com/docs" },
    text: flat(
      `<!doctype html><html><head><title>Docs</title></head><body><main>${filled(length, section)}</main></body></html>`,
    ),
  }),
  json: (length) => answer(`{"orders":[${filled(length, record, ",")}]}`),
  "json, nested and indented": (length) => answer(`{"items": [\n${filled(length, ticket, ",\n")}\n]}`),
  "json, bare numbers": (length) => answer(`{"totals":[${filled(length, ({ next }) => `${next(9999) / 100}`, ",")}]}`),
  table: (length) =>
    shell(
      "./export-orders",
      `id,name,state,total\n${filled(length, ({ word, next }, id) => `${id},${word()},${next(200) ? "settled" : "late"},${next(9999)}`)}`,
    ),
  search: (length) =>
    shell(
      "grep -rn find src",
      filled(
        length,
        ({ word }, at) => `src/part${at >> 3}.ts:${1 + (at & 7) * 9}:  const ${word()} = ${word()}.find(${word()});`,
      ),
    ),
  diff: (length) => shell("git diff", filled(length, hunk)),
  file: (length) => ({
    tool: "read_file",
    input: { path: "src/big.ts" },
    text: flat(sourceOf(Math.ceil(length / 58), 1)),
  }),
  state: (length) => ({
    tool: "browser_snapshot",
    input: {},
    text: flat(
      `- Page URL: https://example.com/shop\n- Page Snapshot:\n\`\`\`yaml\n- list [ref=e1]:\n${filled(length, control)}\n\`\`\``,
    ),
  }),
  data: (length) =>
    shell(
      "./report",
      filled(length, ({ word, next }) => `${word()}_${next(9999)} -> ${word()} ${"#".repeat(next(9))}`),
    ),
} satisfies Record<string, (length: number) => Result>;
