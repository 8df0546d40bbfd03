// The drawing of the chart, by uPlot. Its colours are read from the style sheet each time that it draws.
import uPlot from "uplot";
import type { AuditedRequest } from "../../../src/index.js";
import { short } from "./words.js";

export interface Plotted {
  readonly series: readonly AuditedRequest[];
  readonly budget: number | null;
  readonly at: number;
}

const HEIGHT = 220;
/** A budget this many times above the largest request is left off the chart, which it would flatten. */
const FAR_BUDGET = 3;
const MARK = 4.5;
const WHOLE_STEPS = [1, 2, 5]
  .flatMap((digit) => [1, 10, 100, 1e3, 1e4, 1e5].map((power) => digit * power))
  .sort((a, b) => a - b);

const colour = (name: string) => (): string => getComputedStyle(document.body).getPropertyValue(`--${name}`);

export function dataOf(series: Plotted["series"]): uPlot.AlignedData {
  return [series.map((_, at) => at + 1), series.map((one) => one.tokensRecorded), series.map((one) => one.tokensAfter)];
}

function drawMarks(plot: uPlot, { series, budget, at }: Plotted): void {
  const { ctx, bbox } = plot;
  const size = MARK * devicePixelRatio;
  const xOf = (index: number): number => plot.valToPos(index + 1, "x", true);
  const yOf = (tokens: number): number => plot.valToPos(tokens, "y", true);
  const path = (name: string, ...points: [number, number][]): void => {
    ctx.strokeStyle = ctx.fillStyle = colour(name)();
    ctx.beginPath();
    for (const [x, y] of points) ctx.lineTo(x, y);
    ctx.stroke();
  };

  ctx.save();
  ctx.lineWidth = 1.5 * devicePixelRatio;
  ctx.setLineDash([size, size]);
  if (budget !== null && budget <= plot.scales.y!.max!) {
    // A budget below the scale, as one of 0 is, lies on its floor.
    const y = yOf(Math.max(budget, plot.scales.y!.min!));
    path("elided", [bbox.left, y], [bbox.left + bbox.width, y]);
  }
  ctx.setLineDash([]);
  path("text", [xOf(at), bbox.top], [xOf(at), bbox.top + bbox.height]);
  for (const [index, { fold, misses, tokensAfter }] of series.entries()) {
    const [x, y, floor] = [xOf(index), yOf(tokensAfter) - size, bbox.top + bbox.height - 2 * size];
    if (fold) {
      path("capped", [x, y], [x - size, y - 1.6 * size], [x + size, y - 1.6 * size], [x, y]);
      ctx.fill();
    }
    if (misses.length === 0) continue;
    for (const side of [-0.7, 0.7])
      path("pinned", [x - side * size, floor - 0.7 * size], [x + side * size, floor + 0.7 * size]);
  }
  ctx.restore();
}

/** `current` gives what to draw now; the plot outlives it. */
export function createPlot(
  box: HTMLElement,
  logarithmic: boolean,
  current: () => Plotted,
  onHover: (at?: number) => void,
): uPlot {
  const axis = { stroke: colour("muted"), font: "12px system-ui, sans-serif", ticks: { show: false } };
  const range = (_: uPlot, least: number, most: number): uPlot.Range.MinMax => {
    const budget = current().budget ?? 0;
    const top = Math.max(10, most, budget <= FAR_BUDGET * most ? budget : 0);
    return logarithmic ? [Math.max(1, 0.7 * least), 1.4 * top] : [0, 1.08 * top];
  };
  const options: uPlot.Options = {
    width: box.clientWidth,
    height: HEIGHT,
    padding: [8, 18, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false } },
    scales: {
      x: { time: false, range: (_, first, last) => [first - 0.25, last + 0.25] },
      y: { distr: logarithmic ? 3 : 1, range },
    },
    axes: [
      { ...axis, grid: { show: false }, incrs: WHOLE_STEPS, size: 26 },
      {
        ...axis,
        grid: { stroke: colour("line"), width: 1 },
        size: 48,
        ...(logarithmic && {
          splits: (_plot, _axis, least, most) =>
            [1e2, 1e3, 1e4, 1e5, 1e6, 1e7]
              .flatMap((power) => [power, 3 * power])
              .filter((one) => one >= least && one <= most),
          filter: (_, splits) => splits,
        }),
        values: (_, splits) => splits.map(short),
      },
    ],
    series: [
      {},
      { stroke: colour("muted"), width: 1.5, fill: colour("truth-area"), points: { show: false } },
      {
        stroke: colour("accent"),
        width: 2.5,
        fill: colour("view-area"),
        points: { show: current().series.length === 1 },
      },
    ],
    hooks: {
      draw: [(plot) => drawMarks(plot, current())],
      setCursor: [({ cursor }) => onHover(cursor.idx ?? undefined)],
    },
  };
  return new uPlot(options, dataOf(current().series), box);
}
