// Results of several blocks, and what the planner may ask of the writer.
import { describe, expect, test } from "vitest";
import type { Replacement } from "../../src/formats/format.js";
import { readRequest } from "../../src/formats/read.js";
import { type Decision, mayAttach, writeRequest } from "../../src/formats/write.js";
import { png } from "../support/media.js";
import { messagesOf, partsOf, resultsOf } from "../support/parts.js";
import { checkRequest } from "../support/provider.js";
import { FORMATS, optionsFor, PAIRED, render, WITH_IMAGES } from "../support/render.js";
import { run, step, story } from "../support/story.js";

/** The body with this decision for its last step. */
function written(body: unknown, last: Partial<Decision>, options = {}): any {
  const request = readRequest(body, options);
  const decisions = request.steps.map(({ messages }, at) => ({
    results: messages.flatMap(({ results }) => results.map(() => ({ form: undefined }))),
    dropped: false as const,
    notice: undefined,
    thinkingRemoved: false,
    ...(at === request.steps.length - 1 && last),
  }));
  return writeRequest(body, request, decisions);
}
const showing = (form: Replacement) => ({ results: [{ form }] });
const inParts = (...parts: string[]) => showing({ text: parts.join("\n"), parts, keepsMedia: true });
const resultsIn = (body: unknown) =>
  readRequest(body, {}).steps.flatMap(({ messages }) => messages.flatMap(({ results }) => results));

describe.each(PAIRED)("the parts of a result in %s", (format) => {
  const shape = format === "gemini" ? "mcp" : "blocks";
  const body = render(format, story([step(run("make", "one one one\ntwo", { shape }))]));

  test("are read, and written back one by one", () => {
    expect(resultsIn(body)[0]!.parts).toEqual(["one one one", "two"]);
    expect(resultsIn(written(body, inParts("1", "2")))[0]!.parts).toEqual(["1", "2"]);
  });

  test("leave no blank block", () => {
    const view = written(body, inParts("", "2"));
    checkRequest(format, view);
    expect(resultsOf(format, view)[0]!.text).toBe("2");
  });
});

describe("search results and text documents", () => {
  const text = (text: string) => ({ type: "text", text });
  const found = (source: string, ...texts: string[]) => ({
    type: "search_result",
    source,
    title: "T",
    content: texts.map(text),
  });
  const file = (data: string) => ({
    type: "document",
    title: "Notes",
    source: { type: "text", media_type: "text/plain", data },
  });
  function holding(format: "anthropic" | "bedrock", content: unknown[]) {
    const body = render(format, story([step(run("kb", ""))]));
    const [block] = body.messages[2].content;
    (block.toolResult ?? block).content = content;
    return body;
  }
  const contentOf = ({ messages }: any) => (messages[2].content[0].toolResult ?? messages[2].content[0]).content;
  const marker = { cache_control: { type: "ephemeral" } };
  const body = holding("anthropic", [found("a", "a1", "a2"), found("b", "b1"), { ...file("c1"), ...marker }]);

  test("keep each text under its own source", () => {
    expect(resultsIn(body)[0]).toMatchObject({ parts: ["a1\na2", "b1", "c1"], sources: ["T, a", "T, b", "Notes"] });
    expect(contentOf(written(body, inParts("a1\na2", "B", "C")))).toEqual([
      found("a", "a1", "a2"),
      found("b", "B"),
      { ...file("C"), ...marker },
    ]);
  });

  test.each([true, false])("put a text without parts under none", (keepsMedia) => {
    expect(contentOf(written(body, showing({ text: "b1", keepsMedia })))).toEqual([{ ...text("b1"), ...marker }]);
  });

  test("keep a lone source around its cut, and not around a stub", () => {
    const lone = holding("anthropic", [file("c1")]);
    const contents = [true, false].map((keepsMedia) => contentOf(written(lone, showing({ text: "C", keepsMedia }))));
    expect(contents).toEqual([[file("C")], [text("C")]]);
  });

  test("are read on Bedrock too", () => {
    const blocks = (a: string, b: string, c: number) => [
      { searchResult: { source: "a", title: "T", content: [{ text: a }] } },
      { document: { name: "Notes", format: "txt", source: { text: b } } },
      { json: [c] },
      { text: "end" },
    ];
    const view = written(holding("bedrock", blocks("a1", "b1", 1)), inParts("A", "B", "[2]", "end"));
    expect(contentOf(view)).toEqual(blocks("A", "B", 2));
  });
});

test.each(WITH_IMAGES)("%s: an earlier result's picture can be shown again", (format) => {
  const image = png(64, 48);
  const body = render(format, story([step(run("shot", "Taken.", { image })), step(run("again", "pending"))]));
  const attach = { message: resultsOf(format, body)[0]!.message, result: 0 };
  const view = written(body, showing({ text: "Here it is.", keepsMedia: true, attach }));
  checkRequest(format, view);
  expect(resultsIn(body).map(mayAttach)).toEqual([true, false]);
  expect(resultsOf(format, view)[1]).toMatchObject({ text: "Here it is.", images: 1 });
  expect(resultsIn(view)[1]!.attachments).toEqual(resultsIn(body)[0]!.attachments);
});

test("a picture that is shown again brings no cache marker, and one within a value is not shown", () => {
  const shot = step(run("shot", "Taken.", { image: png(9, 9) }));
  const body = render("anthropic", story([shot, step(run("again", "pending"))]));
  body.messages[2].content[0].content[1].cache_control = { type: "ephemeral" };
  const view = written(body, showing({ text: "Here.", keepsMedia: true, attach: { message: 2, result: 0 } }));
  expect(JSON.stringify(view).match(/cache_control/g)).toHaveLength(1);

  const result = { content: [{ type: "image", mimeType: "image/png", data: png(9, 9) }] };
  expect(resultsIn(render("ai-sdk", story([step({ name: "shot", input: {}, result })]))).map(mayAttach)).toEqual([
    false,
  ]);
});

test.each(FORMATS)("%s: a text of the user's can be replaced", (format) => {
  const body = render(format, story([]));
  const message = messagesOf(body).length - 1;
  const view = written(body, { words: [{ message, index: 0, text: "Fix it." }] }, optionsFor(format));
  checkRequest(format, view);
  expect([body, view].map((each) => partsOf(format, each).at(-1)!.text)).toEqual(["Fix the checkout test.", "Fix it."]);
});
