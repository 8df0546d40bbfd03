import fc from "fast-check";
import { expect, test } from "vitest";
import { action, PATCH, shell } from "./calls.js";

test.each([
  ["cat a.ts", "read"],
  ["cd src && sed -n '10,90p' a.ts", "read"],
  ["git -C app show HEAD:a.ts", "read"],
  ["git log -p -3", "read"],
  ["find . -name '*.md' | xargs -n 1 cat", "read"],
  ["find . -name a.md -exec cat {} +", "read"],
  ["for f in a b; do echo $f; cat $f; done", "read"],
  ["# first look\ncat a.ts", "read"],
  ["rg -n total src |\n  head -50", "search"],
  ["cat a.ts | grep -n total", "search"],
  ["git ls-files", "search"],
  ["cat package.json && npm test", "mixed"],
  ["npm test 2>&1 | tail -50", "run"],
  ["npm test | grep FAIL", "run"],
  ["npm run cat", "run"],
  ["git commit -m 'show diff'", "run"],
  ["git log --stat", "run"],
  ["echo 'a; cat b.ts' && make", "run"],
  ["python - <<'EOF'\ncat = 1\nls\nEOF", "run"],
])("%j is a %s", (line, verb) => {
  expect(shell(line).verb).toBe(verb);
});

test.each([
  "ssh -p 2222 -i key box cat a.ts",
  'ssh box "cd /srv && cat a.ts"',
  "docker exec -it -u app api cat a.ts",
  "docker compose exec api sh -c 'cat a.ts'",
  "kubectl -n shop exec api-0 -- cat a.ts",
  "sudo -u app timeout -s KILL 5 cat a.ts",
  "LANG=C env TZ=UTC /bin/cat a.ts",
  "cmd /c type a.ts",
  'powershell.exe -Command "Get-Content a.ts"',
])("%j reads a.ts from its first line", (line) => {
  expect(shell(line)).toMatchObject({ verb: "read", paths: ["a.ts"], firstLine: 1, printsRaw: true });
});

test.each([
  "ssh cat make",
  "docker exec cat make",
  "docker rm cat",
  "sudo -u cat make",
  "bash cat.sh",
  "timeout 5 npm ls",
])("%j only seems to read, search or edit", (line) => {
  expect(shell(line)).toMatchObject({ verb: "run", edits: false });
});

test.each([
  ["cat a.yml && rm -f b.log", ["b.log"]],
  ["cat a.ts b.ts > c.ts", ["c.ts"]],
  ["cp a.ts b.ts; mv c.ts Makefile", ["b.ts", "c.ts", "Makefile"]],
  ["sed -i 's/a.x/b.y/' c.ts", ["c.ts"]],
  ["sed -i '' -e s/a/b.c/ -e 3d 'my file.ts'", ["my file.ts"]],
  ["perl -pi -e 's/a/b/' a.pl", ["a.pl"]],
  ["cat > a.sh <<'EOF'\nrm b.ts\n+++ b/c.ts\nEOF\nrm d.ts", ["a.sh", "d.ts"]],
  ["echo hi | sudo tee -a /etc/motd > /dev/null", ["/etc/motd"]],
  [`apply_patch <<'EOF'\n${PATCH}\nEOF`, ["src/cart.ts", "notes.md"]],
  ["git apply <<EOF\n--- a/a.ts\n+++ b/a.ts\n@@ -1 +1 @@\n-a\n+b\nEOF", ["a.ts"]],
  ['rm *.o "$TMP"', []],
])("%j edits %j", (line, edited) => {
  expect(shell(line)).toMatchObject({ edits: true, edited });
});

test.each([
  "cat a.ts 2>/dev/null",
  "cat a.ts >/dev/null",
  "npm test | tee out.log",
  "make > out.log",
  "sed -n /-i/p a.ts",
  "grep '>' a.ts",
])("%j edits nothing", (line) => {
  expect(shell(line)).toMatchObject({ edits: false, edited: [] });
});

test.each([
  ["nl -ba a.ts | sed -n '40,90p'", { firstLine: 40, printsRaw: false }],
  ["cat -n a.ts", { firstLine: 1, printsRaw: false }],
  ["tail -50 a.ts", { firstLine: undefined, printsRaw: true }],
  ["cat -n a.ts; cat b.ts", { firstLine: undefined, printsRaw: true }],
  ["sed -i '12,15d' a.ts", { editsByLine: true }],
  ["sed -i 's/12d/15d/' a.ts", { editsByLine: false }],
])("%j has %j", (line, facts) => {
  expect(shell(line)).toMatchObject(facts);
});

test("no line and no script makes the readers throw", () => {
  const pieces = [
    ..."'\"`\\|&;()<>{}#\n ,:=$",
    ...[
      "<<",
      "<<<",
      "EOF",
      "ssh ",
      "sh -c ",
      "sudo ",
      "xargs ",
      "sed -i ",
      "cat ",
      "a.ts",
      "apply_patch ",
      "git ",
      "find ",
    ],
    ...[
      "tools.",
      "exec_command(",
      "cmd",
      "/*",
      "//",
      "String.raw",
      "\\u{",
      "*** Update File: a\n",
      "--- a\n+++ b\n",
      "@@",
    ],
  ];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: "max" }).map((list) => list.join(""));
  const holds = (text: string) => {
    for (const { edited, paths } of [shell(text), action("exec", text), action("apply_patch", text)]) {
      expect(paths).toEqual(expect.arrayContaining([...edited]));
    }
  };
  fc.assert(fc.property(texts, holds), { seed: 1, numRuns: 500 });
});
