// Programs that only run another: as someone else, somewhere else, or for a limited time.
import { fileName } from "../paths.js";
import { anyOf, lazily, type Rule } from "../rule.js";

/** `pattern` is the program's name. */
interface Wrapper extends Rule {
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

export const WRAPPERS: readonly Wrapper[] = [
  {
    source: "POSIX sh, GNU coreutils",
    pattern: /^(?:do|then|else|elif|if|while|until|[{!]|time|nohup|command|builtin|exec|stdbuf|busybox)$/,
    example: "nohup cat a",
  },
  {
    source: "sudo, POSIX, WSL",
    pattern: /^(?:sudo|doas|env|nice|wsl)$/,
    example: "sudo -u me cat a",
    valued: /^-[ugCDdn]$|^--(?:user|cd)$/,
  },
  { source: "GNU coreutils", pattern: /^g?timeout$/, example: "timeout 5 cat a", valued: /^-[sk]$/, operands: 1 },
  { source: "POSIX", pattern: /^xargs$/, example: "xargs -n 1 cat a", valued: /^-[IndPLs]$/ },
  {
    source: "OpenSSH",
    pattern: /^ssh$/,
    example: "ssh -p 22 host cat a",
    valued: /^-[bcDEeFIiJLlmOopQRSWw]$/,
    operands: 1,
    toShell: true,
  },
  {
    source: "Docker",
    pattern: /^(?:docker|podman|nerdctl|docker-compose)$/,
    example: "docker exec -u me app cat a",
    verbs: /^(?:(?:compose|container) )?(?:exec|run)\b/,
    valued: /^-[uewvp]$|^--(?:user|env|env-file|workdir|volume|name|network|platform|mount)$/,
    operands: 1,
  },
  { source: "Kubernetes", pattern: /^(?:kubectl|oc)$/, example: "kubectl exec pod -- cat a", after: /^--$/ },
  { source: "Android", pattern: /^adb$/, example: "adb shell cat a", after: /^shell$/, toShell: true },
  {
    source: "POSIX sh, PowerShell",
    pattern: /^(?:(?:ba|z|da|k|a|fi)?sh|su|pwsh|powershell)$/,
    example: "bash -lc 'cat a'",
    after: /^-(?:[a-z]{0,3}c|command)$/i,
    toShell: true,
  },
  { source: "Windows", pattern: /^cmd$/, example: "cmd /c type a", after: /^\/c$/i, toShell: true },
];

/** Most programs are none of them, which one test tells. */
const anyWrapper = lazily(() => anyOf(WRAPPERS));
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
  if (!anyWrapper().test(program)) return undefined;
  const wrapper = WRAPPERS.find((known) => known.pattern.test(program))!;
  const start = startOf(wrapper, words);
  if (start === 0) return undefined;
  return wrapper.toShell && /\s/.test(words[start] ?? "") ? words[start] : words.slice(start);
}
