// Something to read: a web page, Markdown, a report, the text of a PDF. A file that the agent may edit is not one.
import type { Action } from "../../rules/action.js";
import { mayBeFile, readsFile } from "../../rules/files.js";
import { wordsOf } from "../../rules/tools.js";
import type { Evidence, ResultKind } from "../kind.js";
import { LONGEST_PACKED } from "../packed.js";
import { cutPage, cutText, docOf, wholePage } from "./cut.js";
import { isProse } from "./prose.js";
import { htmlStart, type Page, readPage, readText } from "./read.js";

/** Shorter HTML keeps its markup, which costs little and may be what the agent came to see. */
const LEAST_HTML = 4000;
const FETCHING_TOOL = / (?:fetch|url|https?|web|browser?|navigate|scrape|crawl|visit) /;
const OWN_SERVER = /\/\/(?:localhost|127\.0\.0\.1|0\.0\.0\.0)\b|\blocalhost:\d/;

/** A command that fetches from the agent's own server is checking the markup that it wrote. */
const checksMarkup = ({ verb, texts }: Action): boolean =>
  verb === "run" && texts.some((text) => OWN_SERVER.test(text));

/** A search tool may answer with pages. A command line that searches, whose key is the command, gives listings. */
const lists = ({ verb, key, tool }: Action): boolean => verb === "search" && !key.startsWith(`${tool}\n`);

/** An address may end as a file's name does. */
const fetches = ({ tool, texts }: Action): boolean =>
  FETCHING_TOOL.test(wordsOf(tool)) || texts.some((text) => /https?:\/\//.test(text));

function recognises({ action, body }: Evidence): boolean {
  if (readsFile(action)) return false;
  if (htmlStart(body) < 0) return isProse(body, action.verb === "run" || lists(action));
  return !checksMarkup(action) && (fetches(action) || !mayBeFile(action));
}

/** Packing and cutting both need the page's text, and it is read only once. */
function htmlPage(): ResultKind {
  let known: { readonly html: string; readonly page: Page } | undefined;
  const read = (html: string): Page => {
    if (known?.html !== html) known = { html, page: readPage(html) };
    return known.page;
  };
  return {
    ...page,
    pack(text, context) {
      const worthTrying = text.length >= LEAST_HTML && read(text).text.length <= LONGEST_PACKED / 4;
      return worthTrying ? wholePage(read(text), context) : undefined;
    },
    cut: (text, maxTokens, context) => cutPage(read(text), maxTokens, context),
    repeats: () => "identical",
  };
}

export const page: ResultKind<"page"> = {
  name: "page",
  recognises,
  refine: ({ body }) => (htmlStart(body) < 0 ? page : htmlPage()),
  limit: "document",
  chanceOfRecall: 0.4,
  read: (text, context) => docOf(readText(text), context),
  cut: cutText,
  repeats: (action) => (mayBeFile(action) ? "whole" : "runs"),
  staysInPlay: true,
  reportsFailures: false,
};
