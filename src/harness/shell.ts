// What a shell command line does, as far as that decides how its output is treated.

export interface ShellFacts {
  /** What each pipeline's source does, in order; those that print nothing of note are left out. */
  readonly verbs: readonly ("read" | "search" | "run")[];
  readonly edits: boolean;
  /** The files that it reads or writes. */
  readonly paths: readonly string[];
  /** Where the output is one range of one file, the number of its first line. */
  readonly firstLine: number | undefined;
}

const QUIET =
  /^(?:cd|pushd|popd|echo|printf|export|set|source|\.|true|pwd|mkdir|sleep|for|done|fi|wc|\[|test|write-host)$/;
const PREFIX = /^(?:\w+=.*|sudo|time|env|command|do|then|else|if|\{|!)$/s;
const READS = /^(?:cat|sed|head|tail|nl|less|more|bat|awk|jq|yq|diff|man|curl|wget|pdftotext|type|get-content|gc)$/;
const SEARCHES = /^(?:[ef]?grep|rg|ag|ack|find|fd|ls|tree|dir|du|locate|select-string|get-childitem|gci|findstr)$/;
const EDITS = /^(?:apply_patch|patch|tee|mv|cp|rm|touch|set-content)$/;
const SHELLS = /^(?:(?:ba|z|da)?sh|pwsh|powershell(?:\.exe)?)$/;

const HEREDOC = /<<-?\s*['"]?(\w+)['"]?([^\n]*)\n[\s\S]*?(?:\n\s*\1\b|$)/g;
const TOKEN = /\d?>&\d|&>|\d?>>?|&&|\|\||[|;&\n()]|(?:'[^']*'|"(?:[^"\\]|\\[\s\S])*"|\\[\s\S]|[^\s|;&()>'"\\])+/g;
/** Only this much of a command line is read: past it stands a script or a file's content. */
const MAX_LENGTH = 4000;

export function isPath(word: string): boolean {
  return word.length < 300 && /^[^\s*$|<>{},;=-][^*$|<>{},;=\n]*\.[A-Za-z]\w{0,9}$/.test(word);
}

/** Pipelines of commands of words. */
function parse(line: string): string[][][] {
  const pipelines: string[][][] = [[[]]];
  for (const token of line.replace(HEREDOC, "$2").slice(0, MAX_LENGTH).match(TOKEN) ?? []) {
    const pipeline = pipelines.at(-1)!;
    const words = pipeline.at(-1)!;
    if (token === "|") pipeline.push([]);
    else if (/^(?:&&|\|\||[;&\n()])$/.test(token)) pipelines.push([[]]);
    else if (token !== "\\\n" && (words.length > 0 || !PREFIX.test(token))) words.push(token.replace(/['"]/g, ""));
  }
  return pipelines.filter(([source]) => source!.length > 0 && !source![0]!.startsWith("#"));
}

function programOf(words: readonly string[]): string {
  const path = words[0] ?? "";
  return path.slice(path.lastIndexOf("/") + 1).toLowerCase();
}

function verbOf(words: readonly string[]): "read" | "search" | "run" {
  const program = programOf(words);
  const rest = words.slice(1).join(" ");
  if (program === "git") {
    if (/(?:^| )(?:show|diff|blame|cat-file)(?: |$)|\blog\b.* (?:-p|--patch)\b/.test(rest)) return "read";
    return /(?:^| )(?:grep|ls-files|ls-tree)(?: |$)/.test(rest) ? "search" : "run";
  }
  if (program === "gh") return /^(?:api|(?:pr|issue) (?:diff|view))\b/.test(rest) ? "read" : "run";
  if (program === "find" && /-exec (?:cat|sed|head)\b/.test(rest)) return "read";
  return READS.test(program) ? "read" : SEARCHES.test(program) ? "search" : "run";
}

function firstLineOf(pipeline: readonly string[][]): number | undefined {
  let first = 1;
  for (const words of pipeline) {
    const range = programOf(words) === "sed" && /^-n (\d+),[\d$]+p(?: |$)/.exec(words.slice(1).join(" "));
    if (range) first += Number(range[1]) - 1;
    else if (!/^(?:cat|head|nl|get-content)$/.test(programOf(words))) return undefined;
  }
  return first;
}

export function readShell(line: string): ShellFacts {
  const verbs: ShellFacts["verbs"][number][] = [];
  const paths = new Set<string>();
  let edits = false;
  let firstLine: number | undefined;
  const pipelines = parse(line);
  for (const pipeline of pipelines) {
    const source = pipeline[0]!;
    const program = programOf(source);
    if (pipelines.length === 1 && SHELLS.test(program) && /^-(?:l?c|Command)$/.test(source.at(-2) ?? "")) {
      return readShell(source.at(-1)!);
    }
    const writes =
      pipeline.some((words) => EDITS.test(programOf(words)) && programOf(words) !== "tee") ||
      (/^(?:sed|perl)$/.test(program) && source.some((word) => /^-\w*i/.test(word))) ||
      (/^(?:cat|echo|printf)$/.test(program) && source.some((word) => word === ">" || word === ">>"));
    edits ||= writes;
    for (const word of source.slice(1)) if (isPath(word)) paths.add(word);
    if (writes || QUIET.test(program)) continue;
    const feedsReader = pipeline.some(
      (words) => programOf(words) === "xargs" && words.some((word) => READS.test(word)),
    );
    verbs.push(feedsReader ? "read" : verbOf(source));
    firstLine = firstLineOf(pipeline);
  }
  const alone = pipelines.filter(([source]) => programOf(source!) !== "cd").length === 1 && paths.size === 1;
  return { verbs, edits, paths: [...paths], firstLine: alone ? firstLine : undefined };
}
