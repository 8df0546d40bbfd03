// Programs that only run another: as someone else, somewhere else, or for a limited time.
import { fileName } from "../paths.js";

interface Wrapper {
  readonly program: RegExp;
  /** The words that must come first, as in `docker compose exec`. */
  readonly verbs?: RegExp;
  /** The options that take the next word as their value. */
  readonly valued?: RegExp;
  /** How many words stand between the options and the command: a host, a container, a duration. */
  readonly operands?: number;
  /** The option that the command follows. Without it, the program runs a script. */
  readonly after?: RegExp;
  /** It hands the command to a shell, so a quoted one is a command line. */
  readonly toShell?: boolean;
}

const WRAPPERS: readonly Wrapper[] = [
  { program: /^(?:do|then|else|elif|if|while|until|[{!]|time|nohup|command|builtin|exec|stdbuf|busybox)$/ },
  { program: /^(?:sudo|doas|env|nice|wsl)$/, valued: /^-[ugCDdn]$|^--(?:user|cd)$/ },
  { program: /^g?timeout$/, valued: /^-[sk]$/, operands: 1 },
  { program: /^xargs$/, valued: /^-[IndPLs]$/ },
  { program: /^ssh$/, valued: /^-[bcDEeFIiJLlmOopQRSWw]$/, operands: 1, toShell: true },
  {
    program: /^(?:docker|podman|nerdctl|docker-compose)$/,
    verbs: /^(?:(?:compose|container) )?(?:exec|run)\b/,
    valued: /^-[uewvp]$|^--(?:user|env|env-file|workdir|volume|name|network|platform|mount)$/,
    operands: 1,
  },
  { program: /^(?:kubectl|oc)$/, after: /^--$/ },
  { program: /^adb$/, after: /^shell$/, toShell: true },
  { program: /^(?:(?:ba|z|da|k|a|fi)?sh|su|pwsh|powershell)$/, after: /^-(?:[a-z]{0,3}c|command)$/i, toShell: true },
  { program: /^cmd$/, after: /^\/c$/i, toShell: true },
];

/** Most programs are none of them, which one test tells. */
const ANY_WRAPPER = /* @__PURE__ */ (() => new RegExp(WRAPPERS.map(({ program }) => program.source).join("|")))();
const ASSIGNMENT = /^\w+=/;
const PLAIN_NAME = /^[a-z\d_-]*$/;

/** `C:\Tools\RG.exe` is `rg`. */
export function programOf(words: readonly string[]): string {
  const word = words[0] ?? "";
  if (PLAIN_NAME.test(word)) return word;
  const name = fileName(word).toLowerCase();
  return name.endsWith(".exe") ? name.slice(0, -4) : name;
}

/** The index of the first word of the command that a wrapper runs; 0 where it runs none. */
function startOf({ verbs, valued, operands = 0, after }: Wrapper, words: readonly string[]): number {
  if (after) return words.findIndex((word) => after.test(word)) + 1;
  const verb = verbs?.exec(words.slice(1, 3).join(" "));
  if (verb === null) return 0;
  let at = 1 + (verb?.[0].split(" ").length ?? 0);
  for (let left = operands; at < words.length; at++) {
    if (valued?.test(words[at]!)) at++;
    else if (!words[at]!.startsWith("-") && left-- === 0) break;
  }
  return at;
}

/** What a command runs in its turn, as words or as a command line. `undefined` where it is no wrapper. */
export function wrapped(words: readonly string[]): readonly string[] | string | undefined {
  if (ASSIGNMENT.test(words[0] ?? "")) {
    const start = words.findIndex((word) => !ASSIGNMENT.test(word));
    return start < 0 ? [] : words.slice(start);
  }
  const program = programOf(words);
  if (!ANY_WRAPPER.test(program)) return undefined;
  const wrapper = WRAPPERS.find((known) => known.program.test(program))!;
  const start = startOf(wrapper, words);
  if (start === 0) return undefined;
  return wrapper.toShell && /\s/.test(words[start] ?? "") ? words[start] : words.slice(start);
}
