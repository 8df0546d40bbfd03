// The results that show the same thing again and again. Of each such series, the latest that is shown in full is its
// base, and those after it show only how they differ from that.
import { wordsOf } from "../rules/tools.js";
import type { ViewResult } from "./view/entries.js";

/** The tools of one browser, or one screen, all show its one state. */
const SHOWS_SCREEN = / (?:screenshot|computer|browser|screen) /;

/** No command line begins so. */
const PAGES = "\0pages";

export interface Series {
  readonly base: ViewResult;
  /** The results since, and the tokens that their changes took. */
  readonly changes: readonly ViewResult[];
  readonly tokens: number;
}

/** The name of the series that a result may belong to. */
function seriesOf({ kind, action, truth }: ViewResult): string | undefined {
  const { verb, tool, key } = action;
  // All snapshots are one series, so that "the last that is shown in full" can mean only one.
  if (kind.stateOf) return PAGES;
  if (truth.failed || truth.uncuttable) return undefined;
  if (truth.media?.count) return SHOWS_SCREEN.test(wordsOf(tool)) ? `\0screen ${tool}` : undefined;
  const mayPoll = kind.limit === "document" && (verb === "run" || verb === "other") && !truth.parts;
  return mayPoll ? key : undefined;
}

export class States {
  readonly #series = new Map<string, Series>();
  #replaced: ViewResult[] = [];

  seriesOf(result: ViewResult): Series | undefined {
    const name = seriesOf(result);
    return name === undefined ? undefined : this.#series.get(name);
  }

  /** Whether the browser's present page cannot be read without this result. */
  isPresent(result: ViewResult): boolean {
    const series = this.#series.get(PAGES);
    return result === series?.base || (series !== undefined && result === series.changes.at(-1));
  }

  /** Notes a result that is shown as its changes. */
  noteChanges(result: ViewResult): void {
    const { base, changes, tokens } = this.seriesOf(result)!;
    this.#series.set(seriesOf(result)!, { base, changes: [...changes, result], tokens: tokens + result.tokens });
  }

  /** Notes a result that is shown in full. If it `replaces` them, the earlier ones of its series are obsolete. */
  noteBase(result: ViewResult, replaces: boolean): void {
    const name = seriesOf(result);
    if (name === undefined) return;
    const earlier = this.#series.get(name);
    if (earlier && replaces) this.#replaced.push(earlier.base, ...earlier.changes);
    this.#series.set(name, { base: result, changes: [], tokens: 0 });
  }

  /** The results that have become obsolete since this was last asked, oldest first. */
  takeReplaced(): ViewResult[] {
    return this.#replaced.splice(0).sort((a, b) => a.position - b.position);
  }
}
