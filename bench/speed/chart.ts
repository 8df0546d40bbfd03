// The chart that `npm run bench` writes: WASM over its twin, by job, input and runtime.
import { KINDS } from "./inputs.js";
import { JOBS, type Row, sizeName } from "./plan.js";
import { figure, ratioOf } from "./race.js";

const SIZE = 1e6;
const COLOURS = ["#0072b2", "#e69f00", "#009e73"];
const [LEFT, TOP, PANEL, GUTTER, BAR, GROUP] = [110, 78, 150, 42, 11, 44];

export function chartOf(all: readonly Row[]): string {
  const rows = all
    .filter(({ size }) => size === SIZE)
    .map((row) => ({ ...row, ...ratioOf(row.times.js!, row.times.wasm!) }));
  const runtimes = [...new Set(rows.map(({ runtime }) => runtime))];
  const scale = PANEL / Math.max(...rows.map(({ most }) => most));
  const [width, height] = [LEFT + runtimes.length * (PANEL + GUTTER), TOP + JOBS.length * GROUP];
  const leftOf = (runtime: string): number => LEFT + runtimes.indexOf(runtime) * (PANEL + GUTTER);
  const at = (runtime: string, ratio: number): string => (leftOf(runtime) + ratio * scale).toFixed(1);
  const text = (x: number | string, y: number, words: string, more = ""): string =>
    `<text x="${x}" y="${y}"${more}>${words}</text>`;
  const bold = ' font-weight="600"';

  const bars = rows.flatMap(({ runtime, job, kind, median, least, most }) => {
    const y = TOP + JOBS.indexOf(job) * GROUP + KINDS.indexOf(kind) * BAR;
    const fill = COLOURS[KINDS.indexOf(kind)];
    return [
      `<rect x="${leftOf(runtime)}" y="${y}" width="${(median * scale).toFixed(1)}" height="${BAR - 2}" fill="${fill}"/>`,
      `<path d="M${at(runtime, least)} ${y + BAR / 2 - 1}H${at(runtime, most)}" stroke="#222"/>`,
      text(at(runtime, most + 3 / scale), y + BAR - 3, figure(median), ' font-size="10"'),
    ];
  });
  const title = `Times as fast as the JS twin, on ${sizeName(SIZE)}`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" font-family="sans-serif" font-size="12" fill="#222">`,
    `<title>${title}</title><rect width="100%" height="100%" fill="#fff"/>`,
    text(10, 20, title, bold),
    ...KINDS.map(
      (kind, index) =>
        `<rect x="${10 + 84 * index}" y="31" width="10" height="10" fill="${COLOURS[index]}"/>${text(24 + 84 * index, 40, kind)}`,
    ),
    ...JOBS.map((job, index) => text(10, TOP + index * GROUP + 20, job)),
    ...runtimes.map((runtime) => text(leftOf(runtime), TOP - 10, runtime, bold)),
    ...bars,
    ...runtimes.map(
      (runtime) => `<path d="M${at(runtime, 1)} ${TOP - 4}V${height - 8}" stroke="#888" stroke-dasharray="2"/>`,
    ),
    "</svg>\n",
  ].join("\n");
}
