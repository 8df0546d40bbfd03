// What tools print, made to tempt a compactor: counts that look like line numbers, padding that is data, near repeats.
import { type Random, times } from "../support/random.js";
import type { Packing } from "./packings.js";

export interface Output {
  readonly tool: string;
  readonly input: object;
  readonly text: string;
  /** The one packing that is allowed on it. */
  readonly packing?: Packing;
}

const WORDS = "cart coupon total invoice user order price stock ledger refund größe 주문 [id] a|b".split(" ");
const word = (random: Random) => random.pick(WORDS.slice(0, 10));
const name = (random: Random) => `${word(random)}_${word(random)}${random.int(1, 9999)}`;
const bash = (command: string, text: string, packing?: Packing): Output => ({
  tool: "bash",
  input: { command },
  text,
  packing,
});

function codeLine(random: Random) {
  const plain = `${" ".repeat(random.int(0, 3) * 4)}${name(random)} = ${name(random)}(${random.pick(WORDS)}, ${random.int(0, 99)})`;
  const tempting = [
    "",
    "}",
    "    return total",
    `    ${"-".repeat(random.int(4, 40))}`,
    `${random.int(1, 9)}: "one",`,
    "12\tcells",
    "| a    | b   |",
  ];
  return random.chance(0.25) ? random.pick(tempting) : plain;
}

/** Each makes one line of a list. The line begins with a number, as a reader's lines do. */
const COUNTED: Record<string, (count: number, label: string) => string> = {
  "du -sm": (count, label) => `${count}\t${label}`,
  "git diff --numstat": (count, label) => `${count}\t0\tsrc/${label}.ts`,
  "sort names | uniq -c": (count, label) => `${String(count).padStart(7)} ${label}`,
  "./ranks": (count, label) => `${String(count).padStart(6)}\t${label}`,
  "sqlite3 shop.db": (count, label) => `${count}|${label}`,
  "cat ports.yml": (count, label) => `${count}: ${label}`,
};

type Numbering = (line: number) => string;
const READERS: [tool: string, Numbering, wrap?: (text: string) => string][] = [
  ["Read", (line) => `${String(line).padStart(6)}→`],
  ["Read", (line) => `${line}\t`],
  [
    "str_replace_editor",
    (line) => `${String(line).padStart(6)}\t`,
    (text) => `Here's the result of running \`cat -n\` on a file:\n${text}\n`,
  ],
  ["read", (line) => `${line}: `, (text) => `<path>a</path>\n<content>\n${text}\n</content>`],
  ["read", (line) => `${String(line).padStart(5, "0")}| `, (text) => `<file>\n${text}\n</file>`],
];

function printedTable(random: Random, rows: readonly string[][]) {
  const style = random.pick(["psql", "mysql", "box", "markdown"]);
  const all = [["id", "operation", "cost"], ...rows];
  const widths = all[0]!.map((_, column) => Math.max(...all.map((row) => row[column]!.length)));
  const bar = style === "box" ? "│" : "|";
  const row = (cells: readonly string[]) => {
    const inner = cells
      .map((cell, at) => ` ${at === 1 ? cell.padEnd(widths[at]!) : cell.padStart(widths[at]!)} `)
      .join(bar);
    return style === "psql" ? inner : bar + inner + bar;
  };
  const dashes = widths.map((width) => (style === "box" ? "─" : "-").repeat(width + 2));
  const rule = {
    psql: dashes.join("+"),
    mysql: `+${dashes.join("+")}+`,
    box: `├${dashes.join("┼")}┤`,
    markdown: `|${dashes.join("|")}|`,
  }[style]!;
  const lines = [row(all[0]!), rule, ...rows.map(row)];
  return { text: (style === "mysql" ? [rule, ...lines, rule] : lines).join("\n"), isDocument: style === "markdown" };
}

/** Gives a maker of outputs. They are of a few things that change a little between two looks, so that many nearly repeat. */
export function outputMaker(random: Random): () => Output {
  const size = random.int(6, 100);
  const code = times(size, () => codeLine(random));
  const first = random.pick([1, 1, 8000]);
  const isSeries = random.chance(0.5);
  const items = times(size, (at) => ({
    count: isSeries ? first + at : random.int(1, 5),
    label: `${name(random)}/${name(random)}`,
    depth: random.int(0, 3),
  }));

  function change() {
    const at = random.int(0, Math.min(code.length, items.length) - 1);
    random.pick([
      () => {},
      () => code.splice(at, 0, codeLine(random)),
      () => code.splice(at, 0, code[at]!),
      () => code.length > 6 && code.splice(at, 1),
      () => code.splice(at, 1, ` ${code[at]}`),
      () => items[at]!.count++,
      () => items[at]!.depth++,
      () => items.length > 6 && items.splice(random.pick([at, items.length - 1, 0]), 1),
      () => items.splice(at, 0, { ...items[at]! }),
      () => items.forEach((item) => void item.count++),
    ])();
  }

  const path = () => random.pick(["src/cart.py", "src/copy.py"]);
  const numbered = (lines: readonly string[], number: Numbering, from = 1) =>
    lines.map((line, at) => number(from + at) + line).join("\n");
  const list = (form: (count: number, label: string) => string) =>
    items.map(({ count, label }) => form(count, label)).join("\n");
  const pretty = (value: unknown) => JSON.stringify(value, null, random.pick([1, 2, 4, "\t"]));
  const counted = random.pick(Object.entries(COUNTED));
  const reader = random.pick(READERS);

  const makers: (() => Output)[] = [
    () => bash(`${counted[0]} ${random.pick(["a", "b"])}`, list(counted[1])),
    () => ({
      tool: random.pick(["read_file", "read"]),
      input: { path: random.pick(["jan.tsv", "ranks.txt"]) },
      text: list(counted[1]),
    }),
    () => bash(`cat ${path()}`, code.join("\n")),
    () => bash(`nl -ba ${path()}`, numbered(code, READERS[2]![1]), "numbers"),
    () => {
      const [tool, number, wrap = String] = reader;
      const offset = random.pick([1, 1, random.int(1, 5)]);
      const input = { file_path: path(), offset, ...(tool.startsWith("str") && { command: "view" }) };
      return { tool, input, text: wrap(numbered(code.slice(offset - 1), number, offset)), packing: "numbers" };
    },
    () => {
      const input = {
        file_path: path(),
        old_string: code.slice(0, 3).join("\n"),
        new_string: code.slice(1).join("\n"),
      };
      return {
        tool: "Edit",
        input,
        text: `The file a.py has been updated.\n${numbered(code, READERS[0]![1], random.int(1, 90))}`,
        packing: "numbers",
      };
    },
    () => {
      const sign = () => random.pick([":", ":", ":", "-"]);
      const hits = code.map((line, at) => {
        const [file, one] = [`src/part-${at >> 2}-x.py`, sign()];
        return random.chance(0.03)
          ? random.pick(["--", "", `${at}:${line}`, `${file}:${at}-${line}`, `${file}:${line}`])
          : `${file}${one}${at + 1}${one}${line}`;
      });
      return bash("grep -rn -A1 total src", hits.join("\n"), "hits");
    },
    () =>
      bash(
        "find packages",
        items.map(({ label }, at) => `packages/shop/src${at >> 3}/${label.replace("/", "-")}.ts`).join("\n"),
      ),
    () => {
      const rows = items.map(({ count, label, depth }, at) => [
        `${at}`,
        " ".repeat(depth) + (at % 7 === 3 ? count : label),
        `${count ** 2}`,
      ]);
      const { text, isDocument } = printedTable(random, rows);
      return {
        tool: random.pick(["execute_sql", "get_wiki_page"]),
        input: { id: "plan" },
        text,
        packing: isDocument ? undefined : "table",
      };
    },
    () => {
      const [got, want] = times(2, () => random.pick([" ", "-", "=", "_"]).repeat(random.int(18, 30)));
      const passes = items.map(({ label }) => `PASS ${label}${" ".repeat(20)}ok`).join("\n");
      return bash(
        "npm test",
        `${"=".repeat(60)}\n${passes}\nFAIL receipt\n    Expected: "Total${want}42"\n    Received: "Total${got}42"`,
      );
    },
    () => bash("./compare", `FAIL: the two differ\n${pretty(items)}\n${pretty(items.slice(0, 2))}`),
    () => ({
      tool: "list_items",
      input: { page: "1" },
      text: pretty({ items, note: "two  spaces \\u00e9" }),
      packing: "json",
    }),
    () => {
      const inner = random.pick([code.join("\n"), pretty(items)]);
      const value = random.pick([
        { stdout: inner },
        { contents: [{ text: inner }] },
        [{ body: inner }],
        { content: [{ type: "text", text: inner }] },
      ]);
      return { tool: "find_symbol", input: { name: "Cart" }, text: pretty(value), packing: "json" };
    },
    () => ({
      tool: random.pick(["read_file", "read_resource"]),
      input: { uri: random.pick(["file:///app/.babelrc", "data.json"]) },
      text: pretty(items),
    }),
    () => {
      const links = items.map(
        ({ label, count, depth }) => `${"  ".repeat(1 + (depth & 1))}- link "${label} ${count}" [ref=e${label.length}]`,
      );
      return {
        tool: "browser_click",
        input: { ref: "e2" },
        text: `- Page URL: https://shop.example/\n- main [ref=e1]:\n${links.join("\n")}`,
      };
    },
  ];
  const few = times(random.int(1, 3), () => random.pick([...makers, ...makers.slice(2, 6)]));
  return () => {
    change();
    return random.pick(few)();
  };
}
