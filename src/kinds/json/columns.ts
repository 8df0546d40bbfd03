// JSON by column, as pandas and weather services give it: `{"name": […], "total": […]}`. A value means something only
// beside those at the same place in the other lists, so lists of one length keep the same places.

import type { JsonText } from "../../parse/json.js";
import type { Survey } from "../records/survey.js";
import type { Child } from "./list.js";

export interface Column {
  readonly start: number;
  readonly survey: Survey;
}

/** The items to keep of each list that has a sibling of its length, by its start. `choose` gives one list's wishes. */
export function alignedItems(
  json: JsonText,
  lists: readonly Column[],
  choose: (survey: Survey, siblings: number) => readonly { index: number }[],
): Map<number, Child[]> {
  const byLength = new Map<number, Column[]>();
  for (const list of lists) {
    const { count } = list.survey;
    if (!byLength.get(count)?.push(list)) byLength.set(count, [list]);
  }
  const items = new Map<number, Child[]>();
  for (const columns of byLength.values()) {
    if (columns.length < 2) continue;
    const places = new Set(columns.flatMap(({ survey }) => choose(survey, columns.length).map(({ index }) => index)));
    for (const { start } of columns) {
      const kept: Child[] = [];
      let index = 0;
      json.children(start, (_, value) => {
        const end = json.end(value);
        if (places.has(index)) kept.push({ index, start: value, value, end });
        index++;
        return end;
      });
      items.set(start, kept);
    }
  }
  return items;
}
