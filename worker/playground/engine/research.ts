// An invented run of a research agent, whose results are a web page, a table, a browser's states and a diff.
const TOWNS =
  "Alder Birchmoor Coldwater Dunmere Eastwick Fernhill Greyfriar Hollin Ivybridge Juniper Kestrel Larkfield".split(" ");
const TOPICS = [
  "history",
  "geology",
  "wildlife",
  "walks",
  "markets",
  "schools",
  "festivals",
  "bridges",
  "mills",
  "inns",
];

const lines = (count: number, line: (at: number) => string): string =>
  Array.from({ length: count }, (_, at) => line(at)).join("\n");
const town = (at: number): string => TOWNS[at % TOWNS.length]!;
const clock = (at: number): string =>
  `${String(6 + Math.floor(at / 4)).padStart(2, "0")}:${String((at % 4) * 15).padStart(2, "0")}`;

function section(at: number): string {
  const topic = TOPICS[Math.floor(at / TOWNS.length) % TOPICS.length];
  const words =
    at === 70
      ? "The winter ferry to Kestrel leaves from the north pier, and takes bicycles only after 09:00."
      : `Visitors to ${town(at)} often ask about its ${topic}. The parish record of ${1710 + at} is the first to mention them, and the library on ${town(at + 5)} Road keeps ${3 + (at % 17)} volumes of later notes, which anyone may read on weekday afternoons.`;
  return `<section class="card card--wide">\n<h2 class="card__title">${town(at)}: ${at === 70 ? "ferries" : topic}</h2>\n<p class="card__text">${words}</p>\n</section>`;
}

const page = (): string => `<!doctype html>
<html lang="en">
<head><title>The lake towns</title><style>${lines(40, (at) => `.card--${at} { margin: ${at}px; }`)}</style></head>
<body>
<nav>${lines(TOWNS.length, (at) => `<a href="/towns/${at}">${town(at)}</a>`)}</nav>
<main>
${lines(120, section)}
</main>
</body>
</html>`;

export const sailings = (): string =>
  `sailing,from,to,minutes,status\n${lines(1400, (at) => `${1000 + at},${town(at)},${town(at + 3)},${20 + (at % 9)},${at === 907 ? "cancelled" : "on time"}`)}`;

const snapshot = (booked: boolean): string => `- Page URL: https://ferries.example/book
- Page Title: Book a sailing
- Page Snapshot:
\`\`\`yaml
- main [ref=e1]:
  - heading "Sailings to Kestrel" [level=1] [ref=e2]
${lines(48, (at) => `  - button "${booked && at === 13 ? "Reserved" : "Reserve"} ${clock(at)} from ${town(at)}" [ref=e${at + 3}]`)}
\`\`\``;

const diff = (): string =>
  lines(3, (file) => {
    const path = `timetables/${town(file).toLowerCase()}.txt`;
    const hunk = (at: number): string =>
      `@@ -${at * 10 + 1},3 +${at * 10 + 1},3 @@\n to ${town(at)}\n-${clock(at % 60)} from the south pier\n+${clock((at % 60) + 1)} from the north pier\n all week`;
    return `diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}\n${lines(110, hunk)}`;
  });

export function researchRequest(): object {
  const steps: [words: string, tool: string, input: object, result: string][] = [
    ["I'll look for the winter ferry's rules on bicycles.", "fetch", { url: "https://lakes.example/towns" }, page()],
    ["Next, whether any sailing is cancelled.", "query", { sql: "select * from sailings" }, sailings()],
    ["I'll see what changed in the timetables.", "bash", { command: "git diff summer winter" }, diff()],
    ["Now the booking page.", "browser_navigate", { url: "https://ferries.example/book" }, snapshot(false)],
    ["09:15 is the first that takes a bicycle.", "browser_click", { ref: "e16" }, snapshot(true)],
  ];
  const messages = steps.flatMap(([content, name, input, result], at) => [
    {
      role: "assistant",
      content,
      tool_calls: [{ id: `call_${at}`, type: "function", function: { name, arguments: JSON.stringify(input) } }],
    },
    { role: "tool", tool_call_id: `call_${at}`, content: result },
  ]);
  return {
    model: "gpt-5",
    messages: [{ role: "user", content: "Book the first winter ferry to Kestrel that takes bicycles." }, ...messages],
  };
}
