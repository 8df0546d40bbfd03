// The proxy's marks, in a file that outlasts it and that several proxies may append to. A line is a hash, two times and
// a flag; nothing of a conversation's content is written.
import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { type Mark, type Marks, recentMarks } from "../../server/proxy/timeline.js";

/** Some weeks of an agent's requests, in 1.5 MB. An older conversation that is resumed pays for its cache once more. */
const KEPT = 30_000;
const LINE = /^([\d.]+) (\d+) (\d+) ([01])$/gm;

/** The line end comes first too, so that a line torn by a crash does not spoil the next. */
const lineOf = (key: string, { pause, sent, folded }: Mark): string => `\n${key} ${pause} ${sent} ${Number(folded)}`;

export function marksPath(): string {
  return join(process.env.XDG_STATE_HOME || join(homedir(), ".local", "state"), "pinfold", "times");
}

/** Where the file cannot be used, it says so through `warn` and goes on in memory. */
export function openMarks(path: string, warn: (text: string) => void): Marks {
  const marks = recentMarks(KEPT);
  function orWarn(use: () => void): void {
    try {
      use();
    } catch (error) {
      warn(`the times of requests will not outlast this run: ${path}: ${(error as NodeJS.ErrnoException).code}`);
    }
  }

  orWarn(() => {
    let lines = 0;
    for (const [, key, pause, sent, folded] of (existsSync(path) ? readFileSync(path, "utf8") : "").matchAll(LINE)) {
      marks.set(key!, { pause: Number(pause), sent: Number(sent), folded: folded === "1" });
      lines++;
    }
    if (lines < 2 * KEPT) return;
    const fresh = `${path}.${process.pid}`;
    writeFileSync(fresh, [...marks.all].map(([key, mark]) => lineOf(key, mark)).join(""), { mode: 0o600 });
    renameSync(fresh, path);
  });

  return {
    get: marks.get,
    set(key, mark) {
      marks.set(key, mark);
      orWarn(() => {
        if (!existsSync(path)) mkdirSync(dirname(path), { recursive: true });
        appendFileSync(path, lineOf(key, mark), { mode: 0o600 });
      });
    },
  };
}
