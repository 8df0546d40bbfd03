// Whatever leaves the view comes back, or recall says why not.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readRequest } from "../../src/formats/read.js";
import { compact, recall } from "../../src/index.js";
import { find } from "../../src/recall/find.js";
import { History } from "../../src/recall/history.js";
import { hashText, parseRef, resultRef } from "../../src/refs.js";
import { scannerFor } from "../../src/scan/index.js";
import { work } from "../faults/view.js";
import { pdf, png } from "../support/media.js";
import { refsIn } from "../support/parts.js";
import { type FormatName, render, WITH_IMAGES } from "../support/render.js";
import { run, step, story, type Turn } from "../support/story.js";

const maxTokens = Number.POSITIVE_INFINITY;
const first = (format: FormatName, turn: Turn) => render(format, story([turn, ...work(30)]));

/** All that the notices give back once the first step is dropped. */
function dropped(body: unknown) {
  const view = JSON.stringify(compact(body, { window: 1500 }).body);
  const refs = refsIn(view).filter((ref) => ref.startsWith("s1-"));
  expect(refs).toHaveLength(1);
  return recall(body, { ref: refs[0]!, maxTokens }).text;
}

function holding(...content: unknown[]) {
  const body = first("anthropic", step(run("kb", "")));
  body.messages[2].content[0].content = content;
  return body;
}
const found = (source: string, text: string) => ({
  type: "search_result",
  source,
  title: "Rates",
  content: [{ type: "text", text }],
});
const foundIn = (body: any, ref: string) =>
  find(new History(scannerFor(undefined), readRequest(body, {}).steps), parseRef(ref)!)!;

test.each(["anthropic", "openai-responses", "gemini", "gemini-interactions", "ai-sdk", "langchain"] as const)(
  "%s: a dropped step gives back what the provider's own tool found, line by line",
  (format) => {
    expect(dropped(first(format, { served: "VAT is 19%.\nBooks pay 7%.", calls: [run("ls", "a")] }))).toContain(
      "\nVAT is 19%.\nBooks pay 7%.",
    );
  },
);

test("a dropped step says what only the provider can read", () => {
  const body = first("anthropic", step(run("ls", "a")));
  const page = { type: "web_search_result", url: "https://tax.example", encrypted_content: "c2VhbGVk" };
  body.messages[1].content.unshift(
    { type: "server_tool_use", id: "s", name: "web_search", input: { query: "vat" } },
    { type: "web_search_tool_result", tool_use_id: "s", content: [page] },
  );
  expect(dropped(body)).toMatch(
    /\{"query":"vat"\}.*url: https:\/\/tax.example\nencrypted_content: encrypted, so only/s,
  );
});

test("search results come back with their sources, by their step and by their result", () => {
  const body = holding(found("a.example", "19%\n7%"), found("b.example", "20%"));
  expect(dropped(body)).toContain("source: Rates, a.example\n19%\n7%\nsource: Rates, b.example\n20%");
  expect(foundIn(body, resultRef(1, hashText(scannerFor(undefined), "19%\n7%\n20%")))).toMatchObject({
    text: "19%\n7%\n20%",
    notes: [
      "[pinfold: the source of lines 1-2: Rates, a.example]",
      "[pinfold: the source of line 3: Rates, b.example]",
    ],
    place: { message: 2, result: 0 },
  });
});

test.each(WITH_IMAGES)("%s: recall says what a picture was, and how to get it again", (format) => {
  const body = first(format, step(run("shot", "", { image: png(1024, 768) })));
  const [{ ref }] = compact(body, { cache: false }).report.changes as any;
  expect(recall(body, { ref }).text).toMatch(
    /a picture of 1024x768 pixels \((image\/)?png\).*make the same call again/,
  );
  expect(dropped(body)).toContain("attached: a picture of 1024x768 pixels");
});

test("a text file that is attached as bytes comes back as text, and a PDF is described", () => {
  const file = (media_type: string, data: string) => ({
    type: "document",
    title: "Q3",
    source: { type: "base64", media_type, data },
  });
  const body = holding(file("text/csv", Buffer.from("größe,7").toString("base64")), file("application/pdf", pdf(2)));
  const byResult = recall(body, { ref: compact(body, { cache: false }).report.changes[0]!.ref }).text;
  for (const text of [byResult, dropped(body)])
    expect(text).toMatch(/\ngröße,7\n.*a 2-page PDF \(application\/pdf, Q3\)/);
});

test("a text of the user's is found at position 0", () => {
  const body = first("anthropic", { text: "Paste it.", user: "The contract.\nClause 1." });
  const ref = resultRef(0, hashText(scannerFor(undefined), "The contract.\nClause 1."));
  expect(recall(body, { ref, lines: [2, 2] }).text).toBe("Clause 1.");
});

test.each([
  ["[pinfold: lines 4-90 of src/s3-client.ts omitted, ref r12-k3f9xa]", 12],
  ["[pinfold: steps 7-9 dropped (edited s3-client r2-bucket.ts), ref s7-q2x0bm s8-q2x0bn]", 7],
  ["[pinfold: the same as ref r3-aaaaaa, ref r9-k3f9xa]", 9],
  ['src/s3-client.ts "R12-K3F9XA".', 12],
  ["s3-client", 3],
  ["r12-k3f9xa7", undefined],
])("the ref in %s is at position %s", (text, position) => {
  expect(parseRef(text)?.position).toBe(position);
});

const RECORDED = JSON.parse(readFileSync("test/formats/refs-0.1.0.json", "utf8"));

test.each<any>(RECORDED)("each ref that version 0.1.0 gave out for $name still resolves", ({ body, refs }) => {
  expect(Object.keys(refs).join(" ")).toMatch(/r\d.* s\d|s\d.* r\d/);
  for (const [ref, then] of Object.entries<string>(refs)) {
    const { found, text } = recall(body, { ref, maxTokens });
    expect([ref, found]).toEqual([ref, true]);
    expect(text.split("\n")).toEqual(expect.arrayContaining(then.split("\n").filter(Boolean)));
  }
});
