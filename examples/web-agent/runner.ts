// Runs inside the sandbox: loads the shop's compiled modules, and gives its tests the little of vitest that they use.
export type Modules = Readonly<Record<string, string>>;

export interface Outcome {
  readonly name: string;
  readonly failure?: string;
}

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

function failureOf(run: () => unknown): string | undefined {
  try {
    run();
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

function expect(received: unknown) {
  const show = (value: unknown): string => (typeof value === "number" ? String(value) : JSON.stringify(value));
  function check(holds: boolean, expected: unknown, actual = received): void {
    if (!holds) throw new Error(`expected ${show(expected)}, received ${show(actual)}`);
  }
  return {
    toBe: (expected: unknown) => check(Object.is(received, expected), expected),
    toEqual: (expected: unknown) => check(show(received) === show(expected), expected),
    toThrow(words = "") {
      const thrown = failureOf(received as () => unknown);
      check(thrown?.includes(words) ?? false, words, thrown ?? "no error");
    },
  };
}

function runFile(file: string, modules: Modules): Outcome[] {
  const outcomes: Outcome[] = [];
  function it(name: string, run: () => unknown): void {
    const failure = failureOf(run);
    outcomes.push({ name: `${file} > ${name}`, ...(failure !== undefined && { failure }) });
  }
  const loaded = new Map<string, object>([
    ["vitest", { describe: (_: string, run: () => void) => run(), it, test: it, expect }],
  ]);

  function load(name: string): object {
    const path = name.replace(/^\.\/(.*?)(?:\.[jt]s)?$/, "src/$1.ts");
    if (!loaded.has(path)) {
      if (!Object.hasOwn(modules, path)) throw new Error(`cannot find module ${name}`);
      loaded.set(path, {});
      new Function("exports", "require", modules[path]!)(loaded.get(path), load);
    }
    return loaded.get(path)!;
  }

  const failure = failureOf(() => load(file)) ?? (outcomes.length === 0 ? "it holds no test" : undefined);
  return failure === undefined ? outcomes : [{ name: file, failure }];
}

self.onmessage = ({ data: modules, ports }: MessageEvent<Modules>) => {
  const files = Object.keys(modules).filter((path) => path.endsWith(".test.ts"));
  ports[0]!.postMessage(files.flatMap((file) => runFile(file, modules)));
};
