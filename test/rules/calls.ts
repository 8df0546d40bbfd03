import { readAction } from "../../src/rules/action.js";

export const call = (name: string, input: unknown) => ({ id: "c1", name, input, leaves: [] });
export const action = (name: string, input: unknown) => readAction(call(name, input));
export const shell = (command: string) => action("bash", { command });

export const PATCH = [
  "*** Begin Patch",
  "*** Update File: src/cart.ts",
  "@@ function total(",
  " const sum = 0;",
  "-return sum;",
  "+return round(sum);",
  "*** Add File: notes.md",
  "++++ b/forged.ts",
  "+*** Update File: forged.ts",
  "*** End Patch",
].join("\n");
