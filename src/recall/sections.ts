// The sections of a page, by a heading or by the numbers of their passages.
import { TABLE, titleOf } from "../kinds/page/passages.js";
import { readPage } from "../kinds/page/read.js";
import type { Numbers } from "./query.js";

/** A heading as a marker quotes it is shortened, and a model may add the `#` or leave out the number. */
const bare = (title: string): string =>
  title
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .trim();

/** The text of those passages, or of each section whose heading fits best. */
export function sectionsOf(whole: string, wanted: string | Numbers): string[] {
  const { text, passages } = readPage(whole);
  const between = (first: number, last: number): string =>
    text.slice(passages[first]!.start, passages[last]?.end).trimEnd();
  if (typeof wanted !== "string") return wanted[0] > passages.length ? [] : [between(wanted[0] - 1, wanted[1] - 1)];

  const name = bare(wanted);
  if (!name) return [];
  let headings = passages
    .filter(({ level }) => level < TABLE)
    .map((one) => ({ ...one, title: bare(titleOf(text, one)) }));
  // Numbers alone mean passages, unless a heading is just that.
  if (/^[\d\s–-]+$/.test(wanted)) headings = headings.filter((one) => titleOf(text, one) === wanted.trim());
  const tests = [
    (title: string) => title === name,
    (title: string) => ` ${title} `.includes(` ${name} `),
    // `Step 2` is not `Step 20`.
    (title: string) => !/\d$/.test(wanted) && title.includes(name),
  ];
  const found = tests.map((test) => headings.filter(({ title }) => test(title))).find(({ length }) => length > 0);
  let next = 0;
  return (found ?? []).flatMap(({ index, level }) => {
    if (index < next) return [];
    // Several terms may share one definition.
    for (next = index + 1; passages[next]?.level === level; ) next++;
    while (next < passages.length && passages[next]!.level > level) next++;
    return between(index, next - 1);
  });
}

export function outlineOf(whole: string): string[] {
  const { text, passages } = readPage(whole);
  return passages.filter(({ level }) => level < TABLE).map((one) => `${one.index + 1}: ${titleOf(text, one)}`);
}
