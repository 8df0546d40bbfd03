// What the snapshots of Playwright MCP, Chrome DevTools MCP, browser-use and their like have in common.
import { prefix } from "../../text/clip.js";
import { countLineEnds } from "../../text/lines.js";

/** A line of a tree of elements, with the handle that an action names it by: `[ref=e12]`, `uid=1_5`, `[12]<a`. */
const TARGET =
  /^(?: {0,8}\d{1,7}[\t→:|])?[ \t|*]{0,200}(?:- [^\n]{0,400}?\[ref=[\w-]{1,20}\]|uid=\w{1,20} \w|(?:[A-Za-z() ]{1,20}\|\*?)?\[\w{1,8}\](?: ?<[a-z]| (?:link|button|textbox|heading|StaticText|RootWebArea) ))/gm;
/** What follows the bracket of a handle such as `[12]`. */
const AFTER_HANDLE = / ?<[a-z]| (?:link|button|RootWebArea) /y;
/** A snapshot shows a sign within this many characters, so no other text is searched to its end. */
const SIGN_WITHIN = 50_000;
/** With fewer targets than this, or fewer than one in so many lines' worth of characters, a text only mentions them. */
const LEAST_TARGETS = 5;
const CHARACTERS_A_TARGET = 1000;

/** Where the answer to an action ends, and the page begins. */
const PAGE_START = /^(?:#{1,3} (?:Page\b|Snapshot|Latest page snapshot|Open tabs)|<browser_state>|- Page URL:)/m;
const ADDRESS = /(?:URL: |url: |url=")(\S[^\s"]{0,500})|^Current tab: (\w{1,40})$/m;
/** An action's answer stays above the stub of its page up to this many characters. */
const MAX_PRELUDE = 2000;

function hasEnough(target: RegExp, text: string): boolean {
  const needed = Math.max(LEAST_TARGETS, text.length / CHARACTERS_A_TARGET);
  let count = 0;
  for (target.lastIndex = 0; count < needed && target.test(text); ) count++;
  return count >= needed;
}

/** Every result is asked, and these searches together are quicker than one pattern for them all. */
function showsSign(text: string): boolean {
  for (let at = text.indexOf("]"); at >= 0; at = text.indexOf("]", at + 1)) {
    AFTER_HANDLE.lastIndex = at + 1;
    if (AFTER_HANDLE.test(text)) return true;
  }
  return text.includes("[ref=") || /uid=/.test(text);
}

export function isSnapshot(text: string): boolean {
  return showsSign(text.slice(0, SIGN_WITHIN)) && hasEnough(TARGET, text);
}

/** The offset of the first line of the tree. */
export function treeStart(text: string): number {
  return Math.max(0, text.search(TARGET));
}

function pageStart(text: string): number {
  const tree = treeStart(text);
  return PAGE_START.exec(text.slice(0, tree))?.index ?? tree;
}

/** The page's address, or "" if the snapshot gives none. */
export function pageOf(text: string): string {
  const head = text.slice(pageStart(text), text.indexOf("\n", treeStart(text)));
  const [, address = "", tab] = ADDRESS.exec(head) ?? [];
  return tab ? (new RegExp(`^Tab ${tab}: (\\S+)`, "m").exec(head)?.[1] ?? "") : address;
}

/** The whole lines that stand before the page: what the action itself answered. */
export function preludeOf(text: string): string {
  const prelude = prefix(text, Math.min(pageStart(text), MAX_PRELUDE));
  return prelude.slice(0, Math.max(0, prelude.lastIndexOf("\n"))).trimEnd();
}

/** The lines before the tree, which say what was done and where the browser is. */
export function leadingLines(text: string): number {
  return countLineEnds(text, 0, treeStart(text));
}

/** An element in a list of them, as browser-use's MCP server writes it; or a tree in a string, as an envelope holds it. */
const ELEMENT_IN_JSON =
  /"(?:index|ref|uid)\\?": ?[\w"\\-]{1,30},(?:\s|\\n){0,40}\\?"(?:tag|tagName|role)\\?":|\[ref=[\w-]{1,20}\]|\\n[ \\t*]{0,200}(?:uid=\w|\[\d{1,8}\]<[a-z])/g;

export function isSnapshotInJson(text: string): boolean {
  return (
    /^\s*(?:\{|\[\s*\{)/.test(text) &&
    text.slice(0, SIGN_WITHIN).search(ELEMENT_IN_JSON) >= 0 &&
    hasEnough(ELEMENT_IN_JSON, text)
  );
}

export function pageInJson(text: string): string {
  return /(?:"url\\?": ?\\?"|URL: )([^\s"\\]{1,500})/.exec(text)?.[1] ?? "";
}

const HANDLE = /\[ref=[\w-]{1,20}\]|uid=\w{1,20}|\*?\[\w{1,8}\](?= ?<)|"index": ?\d{1,9}/g;
/** A snapshot says what an earlier one said if it has this share of its lines. Lower, a list's last page replaces the others. */
const SAME_PAGE_SHARE = 0.5;

const contentOf = (text: string): Set<string> =>
  new Set(
    text
      .replace(HANDLE, "")
      .split(/\n|\\n|\},/)
      .map((line) => line.trim()),
  );

/** Whether a snapshot shows the page that an earlier one did, though the handles may all be new. */
export function showsTheSame(earlier: string, text: string): boolean {
  const [then, now] = [contentOf(earlier), contentOf(text)];
  return [...then].filter((line) => now.has(line)).length >= SAME_PAGE_SHARE * then.size;
}
