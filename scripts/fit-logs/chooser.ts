// The chooser, compiled with its tuned numbers as variables, so that a trial needs no new build.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import asc from "assemblyscript/asc";
import { lineLimitOf } from "../../src/kinds/log/cut.js";
import { numbersOf } from "../../src/kinds/log/lines.js";
import { EngineScanner } from "../../src/scan/engine.js";
import { WasmEngine } from "../../src/scan/wasm/index.js";
import { Slot } from "../../src/scan/wasm/slot.js";

export const TUNING = "assembly/portable/log/tuning.ts";

export type Values = Readonly<Record<string, number>>;

export interface Chooser {
  set(values: Values): void;
  /** The numbers of the lines that it keeps. */
  choose(text: string, maxTokens: number): number[];
}

export async function compileChooser(): Promise<Chooser> {
  let binary = new Uint8Array();
  const { error, stderr } = await asc.main([TUNING, "--config", "asconfig.json"], {
    readFile(name, folder) {
      try {
        const source = readFileSync(resolve(folder, name), "utf8");
        return name.endsWith(TUNING) ? source.replaceAll("export const", "export let") : source;
      } catch {
        return null;
      }
    },
    writeFile(name, contents) {
      if (name.endsWith(".wasm")) binary = new Uint8Array(contents as Uint8Array);
    },
  });
  if (error) throw new Error(stderr.toString());
  const engine = new WasmEngine(new Slot(new WebAssembly.Module(binary)));
  const scanner = new EngineScanner(engine);
  const variables = engine.calls as unknown as Record<string, WebAssembly.Global>;
  return {
    set(values) {
      for (const [name, value] of Object.entries(values)) variables[name]!.value = value;
    },
    choose: (text, maxTokens) =>
      numbersOf(
        scanner
          .open(text)
          .cutLog({ marks: [], lineLimit: lineLimitOf(maxTokens) }, maxTokens, true)
          .subarray(1),
      ),
  };
}
