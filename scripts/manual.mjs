// The README and docs/ as pages that the Worker serves beside the playground: docs/edge.md is /docs/edge.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { Marked } from "marked";

const SOURCES = ["README.md", ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []))];

/** @param {string} source */
const pathOf = (source) => (source === "README.md" ? "/docs" : `/${source.replace(/\.md$/, "")}`);

/** @param {string} source */
function pageOf(source) {
  const marked = new Marked({
    renderer: {
      heading({ tokens, depth, text }) {
        const id = text
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-");
        return `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>`;
      },
      // Of the repository's files only these pages are served, so a link to any other is its words alone.
      link({ href, tokens }) {
        if (/^(?:https?:|#)/.test(href)) return false;
        const [file = "", anchor] = href.split("#");
        const target = posix.join(posix.dirname(source), file);
        const words = this.parser.parseInline(tokens);
        return SOURCES.includes(target)
          ? `<a href="${pathOf(target)}${anchor ? `#${anchor}` : ""}">${words}</a>`
          : words;
      },
      image: () => "",
    },
  });
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark"><title>pinfold: ${posix.basename(source, ".md")}</title>
<link rel="icon" href="/icon.svg"><link rel="stylesheet" href="/page.css"><body class="manual">
<nav><a href="/">Playground</a> · <a href="/docs">All docs</a></nav>${marked.parse(readFileSync(source, "utf8"))}`;
}

export const manual = () =>
  SOURCES.map((source) => ({ path: pathOf(source), type: "text/html", text: pageOf(source) }));
