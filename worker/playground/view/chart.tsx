// Tokens for each request, truth beside view. A click picks a request; the slider below it does so by keyboard.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type uPlot from "uplot";
import { createPlot, dataOf, type Plotted } from "./plot.js";
import { counted, number } from "./words.js";

/** A truth this many times its view would flatten it, so such a chart opens on a log scale. */
const DWARFED = 10;

export function Chart(props: Plotted & { window: number | undefined; onPick(step: number): void }) {
  const { series, window, budget, at } = props;
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  const current = useRef(props);
  current.current = props;
  const [logarithmic, setLogarithmic] = useState(() =>
    series.some((one) => one.tokensRecorded > DWARFED * one.tokensAfter),
  );
  const [hovered, setHovered] = useState<number>();

  useLayoutEffect(() => {
    const made = createPlot(box.current!, logarithmic, () => current.current, setHovered);
    plot.current = made;
    made.over.addEventListener("click", ({ offsetX }) => {
      const { series, onPick } = current.current;
      onPick(series[made.posToIdx(offsetX)]!.step);
    });
    const resizing = new ResizeObserver(([entry]) =>
      made.setSize({ width: entry!.contentRect.width, height: made.height }),
    );
    resizing.observe(box.current!);
    const scheme = matchMedia("(prefers-color-scheme: dark)");
    scheme.onchange = () => made.redraw(false);
    return () => {
      scheme.onchange = null;
      resizing.disconnect();
      made.destroy();
    };
  }, [logarithmic]);
  useLayoutEffect(() => plot.current!.setData(dataOf(series)), [series, budget, at]);

  const index = hovered !== undefined && hovered < series.length ? hovered : at;
  const { tokensRecorded, tokensAfter } = series[index]!;
  const folds = counted(series.filter(({ fold }) => fold).length, "fold");
  return (
    <figure class="chart">
      <figcaption>
        <b>Tokens in request {number(index + 1)}</b>
        <span class="key truth">truth {number(tokensRecorded)}</span>
        <span class="key view">view {number(tokensAfter)}</span>
        {window && budget !== null && (
          <span class="key budget">
            budget {number(budget)}
            {budget < window && ` of window ${number(window)}`}
          </span>
        )}
        <span class="key fold">{folds}</span>
        {series.some(({ misses }) => misses.length > 0) && <span class="key miss">hidden</span>}
        <label>
          <input type="checkbox" checked={logarithmic} onChange={() => setLogarithmic(!logarithmic)} /> Log scale
        </label>
      </figcaption>
      <div ref={box} role="img" aria-label={`Tokens in each of ${counted(series.length, "request")}, with ${folds}`} />
    </figure>
  );
}
