// Runs inside the sandbox: loads the shop's compiled modules, and gives its tests the little of vitest that they use.
export type Modules = Readonly<Record<string, string>>;

export interface Outcome {
  readonly name: string;
  readonly failure?: string | undefined;
}

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

async function failureOf(run: () => unknown): Promise<string | undefined> {
  try {
    await run();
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
      const run = received as () => unknown;
      try {
        run();
      } catch (error) {
        return check(messageOf(error).includes(words), words, messageOf(error));
      }
      check(false, words, "no error");
    },
  };
}

async function runFile(file: string, modules: Modules): Promise<Outcome[]> {
  const suites: (() => unknown)[] = [() => load(file)];
  const tests: [name: string, run: () => unknown][] = [];
  const describe = (_: string, run: () => unknown) => suites.push(run);
  const it = (name: string, run: () => unknown) => tests.push([name, run]);
  const loaded = new Map<string, object>([["vitest", { describe, it, test: it, expect }]]);

  function load(name: string): object {
    const path = name.replace(/^\.\/(.*?)(?:\.[jt]s)?$/, "src/$1.ts");
    if (!loaded.has(path)) {
      if (!Object.hasOwn(modules, path)) throw new Error(`cannot find module ${name}`);
      loaded.set(path, {});
      new Function("exports", "require", modules[path]!)(loaded.get(path), load);
    }
    return loaded.get(path)!;
  }

  for (const suite of suites) {
    const failure = await failureOf(suite);
    if (failure !== undefined) return [{ name: file, failure }];
  }
  const outcomes: Outcome[] = [];
  for (const [name, run] of tests) outcomes.push({ name: `${file} > ${name}`, failure: await failureOf(run) });
  return outcomes.length > 0 ? outcomes : [{ name: file, failure: "it holds no test" }];
}

self.onmessage = async ({ data: modules, ports }: MessageEvent<Modules>) => {
  const outcomes: Outcome[] = [];
  // A promise or a timer that a test did not wait for fails the run too.
  function onStray(event: Event, error: unknown): void {
    event.preventDefault();
    outcomes.push({ name: "an error outside a test", failure: messageOf(error) });
  }
  self.addEventListener("unhandledrejection", (event) => onStray(event, event.reason));
  self.addEventListener("error", (event) => onStray(event, event.error));

  const files = Object.keys(modules).filter((path) => path.endsWith(".test.ts"));
  for (const file of files) outcomes.push(...(await runFile(file, modules)));
  setTimeout(() => ports[0]!.postMessage(outcomes), 50);
};
