// What a line stands under: the nearest line above that is indented less (or its parent in a tree), and so on out to the margin; there, the title
// of its paragraph (`src/cart.py`, `./lib:`), and then the banner of its section (`___ test_total ___`, `==> a.log <==`).
import { codeAt, lineCount, startOf } from "#kernels";
import { DIAGNOSTIC, ERROR, VERDICT, WARNING } from "../flags.ts";
import { endOf, pastDigits, standsAt } from "../read.ts";
import {
  COLON,
  DASH,
  DOT,
  EQUALS,
  greater,
  HASH,
  isLetter,
  OPEN_BRACKET,
  SLASH,
  SPACE,
  STAR,
  UNDERSCORE,
} from "../units.ts";
import { Kept } from "./kept.ts";
import { BLANK, Layout } from "./log.ts";
import { beginsAsPassing } from "./passing.ts";
import { endOfPiece, pastEscapes, pastTime } from "./terminal.ts";

/** How many lines up a heading is looked for. Indentation proves that there is one; at the margin there may be none. */
const INDENTED_REACH: i32 = 5000;
const MARGIN_REACH: i32 = 100;
const LONGEST_BANNER: i32 = 200;

const NONE: i32 = -1;

/** After the last unit that prints. */
function inkEnd(line: Layout): i32 {
  let end = line.ink;
  for (let at = line.ink; at < line.to; ) {
    const piece = endOfPiece(at, line.to);
    let last = piece;
    while (last > at && codeAt(last - 1) <= SPACE) last--;
    if (last > at) end = last;
    at = pastEscapes(piece, line.to);
  }
  return end;
}

function drawsRules(code: i32): bool {
  return code === EQUALS || code === DASH || code === UNDERSCORE || code === STAR || code === HASH;
}

/** The unit of which three stand at `at`, if a rule can be drawn with it; otherwise 0. */
function ruleAt(at: i32): i32 {
  const code = codeAt(at);
  if (codeAt(at + 1) !== code || codeAt(at + 2) !== code) return 0;
  return drawsRules(code) ? code : 0;
}

/** What a banner is drawn with; 0 for any other line. */
function bannerOf(line: Layout): i32 {
  if (line.indent !== 0 || line.to - line.ink > LONGEST_BANNER) return 0;
  const ink = line.ink;
  const opening = ruleAt(ink);
  if (codeAt(ink) === codeAt(ink + 1) && (standsAt("==> ", ink) || standsAt("## ", ink) || standsAt("##[group]", ink)))
    return EQUALS;
  if (opening === 0 && ruleAt(line.to - 3) !== STAR) return 0;
  const closing = ruleAt(inkEnd(line) - 3);
  // Ansible draws only after a name and pylint only before one; `--- FAIL` and `*** Error` are no banners.
  const drawn = opening === closing || closing === STAR || (opening !== 0 && ruleAt(ink + 2) !== 0);
  if (!drawn || (opening | closing) === 0) return 0;
  for (let at = ink; at < line.to; at = pastEscapes(at + 1, line.to)) {
    if (isLetter(codeAt(at))) return opening !== 0 ? opening : closing;
  }
  return 0;
}

function isBareRule(line: Layout): bool {
  const code = line.indent === 0 ? ruleAt(line.ink) : 0;
  if (code === 0) return false;
  for (let at = line.ink, end = inkEnd(line); at < end; at++) if (codeAt(at) !== code) return false;
  return true;
}

/** Quick tests that rule out most lines, by their first unit that may print and their last but one. */
function mayBeBanner(index: i32, first: i32): bool {
  return drawsRules(first) || first === OPEN_BRACKET || codeAt(endOf(index) - 2) === STAR;
}

function mayBeBlank(index: i32, first: i32): bool {
  const last = endOf(index) - 2;
  return first === OPEN_BRACKET || (first <= SPACE && (last < startOf(index) || !isLetter(codeAt(last))));
}

/** A line that reports an error or a warning, ends in a colon, or is only a path. */
function isTitle(line: Layout, flags: i32): bool {
  const end = inkEnd(line);
  if (line.indent !== 0 || beginsAsPassing(line.ink, line.to)) return false;
  if (flags & (ERROR | WARNING | DIAGNOSTIC) || codeAt(end - 1) === COLON) return true;
  let isPath = false;
  for (let at = line.ink; at < end; at++) {
    const code = codeAt(at);
    if (code === SPACE || code === COLON) return false;
    if ((code === SLASH || code === DOT) && isLetter(codeAt(at + 1))) isPath = true;
  }
  return isPath;
}

/** Numbers that are set flush right differ in their indentation, and are of one rank all the same. */
function depthOf(line: Layout): i32 {
  return line.indent > 0 && !line.inTree ? line.indent + pastDigits(line.ink) - line.ink : line.indent;
}

export class Headings {
  private readonly other: Layout = new Layout();
  /** A kept line's headings are kept, so a search can end at it. */
  private readonly kept: Kept;
  private readonly flags: Uint16Array;

  constructor(kept: Kept, flags: Uint16Array) {
    this.flags = flags;
    this.kept = kept;
  }

  /** The heading of a line; -1 if it has none, or if that is kept already. */
  missing(line: Layout): i32 {
    if (line.indent === BLANK) return NONE;
    const banner = bannerOf(line);
    // A banner of dashes divides a section that a heavier one began.
    if (banner !== 0) return banner === DASH ? this.marginAbove(line.index, false, true, DASH) : NONE;
    const peer = this.keptPeerBelow(line);
    if (peer === line.index + 1) return NONE;
    if (line.indent > 0) return peer === NONE ? this.outdentAbove(line) : NONE;
    return this.marginAbove(line.index, true, peer === NONE, 0);
  }

  /** The next line of its rank in the kept block below it, which stands under the same headings. */
  private keptPeerBelow(line: Layout): i32 {
    for (let index = line.index + 1; index < lineCount() && this.kept.has(index); index++) {
      const other = this.kept.at(index);
      if (other.indent === BLANK || other.indent > line.indent) continue;
      return other.indent === line.indent && bannerOf(other) === 0 ? index : NONE;
    }
    return NONE;
  }

  /** It holds until the next call. */
  private layoutOf(index: i32): Layout {
    if (this.kept.has(index)) return this.kept.at(index);
    this.other.read(index);
    return this.other;
  }

  private outdentAbove(line: Layout): i32 {
    for (let index = line.index - 1; index >= greater(0, line.index - INDENTED_REACH); index--) {
      const other = this.layoutOf(index);
      if (other.indent === BLANK || other.indent > line.indent) continue;
      if (this.kept.has(index)) return NONE;
      if (other.indent < line.indent && depthOf(other) !== depthOf(line)) return index;
    }
    return NONE;
  }

  /** The title of the paragraph or the nearest banner, as far as each is wanted, but no banner drawn with `skipped`. */
  private marginAbove(below: i32, wantsTitle: bool, wantsBanner: bool, skipped: i32): i32 {
    let inParagraph = wantsTitle;
    for (let index = below - 1; index >= greater(0, below - MARGIN_REACH); index--) {
      if (!this.kept.has(index)) {
        const first = codeAt(pastEscapes(pastTime(startOf(index)), endOf(index)));
        if (!(mayBeBanner(index, first) || (inParagraph && mayBeBlank(index, first)))) continue;
      }
      const other = this.layoutOf(index);
      if (other.indent !== BLANK) {
        // unittest draws a rule above each `FAIL:` and `ERROR:`, which makes that line a title.
        const isAboveTitle = inParagraph && index + 1 < below && (this.flags[index + 1]! & (VERDICT | ERROR)) !== 0;
        if (isAboveTitle && isBareRule(other)) return index + 1;
        if (this.kept.has(index)) return NONE;
        const banner = bannerOf(other);
        if (banner !== 0 && banner !== skipped) return index;
      } else if (inParagraph) {
        if (index + 1 < below && isTitle(this.layoutOf(index + 1), this.flags[index + 1]!)) return index + 1;
        if (!wantsBanner) return NONE;
        inParagraph = false;
      }
    }
    return NONE;
  }
}
