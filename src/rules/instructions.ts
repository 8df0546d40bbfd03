// The blocks around a tool's output that say something to the model, such as the user's words in mid-turn.
import { blockAfter, blockBefore, unclosedBlock } from "./blocks.js";
import { unwrap } from "./wrapping.js";

/** A few words in a row, or a few characters of a script without spaces. `<path>a.ts</path>` says nothing. */
const SAYS = /\p{L} \p{L}{1,20},? \p{L}{1,20}|[^\0-\u2e7f]{4}/u;

export function instructionsIn(text: string): string[] {
  const { start, end } = unwrap(text);
  const blocks: string[] = [];
  for (let at = 0; at < start; ) {
    const next = blockAfter(text, at);
    if (next >= 0) blocks.push(text.slice(at, next));
    at = next >= 0 ? next : text.indexOf("\n", at) + 1 || start;
  }
  const after: string[] = [];
  let at = text.length;
  for (let line = at; line > end; ) {
    const block = blockBefore(text, line);
    if (block >= 0) after.unshift(text.slice(block, line));
    line = block >= 0 ? block : text.lastIndexOf("\n", line - 1);
    if (block >= 0) at = block;
  }
  const unclosed = at > end ? unclosedBlock(text, end, at) : -1;
  if (unclosed >= 0) blocks.push(text.slice(unclosed, at));
  return [...blocks, ...after].map((block) => block.trim()).filter((block) => SAYS.test(block));
}
