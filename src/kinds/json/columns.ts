// JSON by column, as pandas and weather services give it: `{"name": […], "total": […]}`. A value means something only
// beside those at the same place in the other lists, so lists of one length keep the same places.
import type { Survey } from "../records/survey.js";
import type { Row } from "../records/tally.js";

/** The items to keep of each list that has a sibling of its length. `choose` gives one list's wishes. */
export function alignedItems(
  lists: readonly Survey[],
  choose: (survey: Survey, siblings: number) => readonly Row[],
): Map<Survey, Row[]> {
  const byLength = new Map<number, Survey[]>();
  for (const list of lists) {
    if (!byLength.get(list.count)?.push(list)) byLength.set(list.count, [list]);
  }
  const items = new Map<Survey, Row[]>();
  for (const columns of byLength.values()) {
    if (columns.length < 2) continue;
    const places = new Set(columns.flatMap((survey) => choose(survey, columns.length).map(({ index }) => index)));
    const inOrder = [...places].sort((a, b) => a - b);
    for (const survey of columns)
      items.set(
        survey,
        inOrder.map((index) => survey.row(index)),
      );
  }
  return items;
}
