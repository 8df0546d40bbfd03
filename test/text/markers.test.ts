import fc from "fast-check";
import { expect, test } from "vitest";
import { brief } from "../../src/text/clip.js";
import { marker } from "../../src/text/markers.js";

const PIECES = ["[", "]", "[pinfold:", "[ Pinfold :", "\n", "\r", "\u2028", "\x1b[2J", "\x9b", ", ref r7-abcdef", "a "];

test("whatever a marker quotes, it is one line with one pair of brackets and one ref", () => {
  const quoted = fc.array(fc.constantFrom(...PIECES)).map((pieces) => pieces.join(""));
  const holds = (text: string) => {
    const written = marker(`first failure: ${brief(text, 200)}`, "r1-k3f9xa");
    expect(written).toMatch(/^\[pinfold: [^[\]\p{Cc}\u2028]*\]$/u);
    expect(written.match(/pinfold/gi)).toHaveLength(1);
    expect(written.match(/ref r\S+/g)).toEqual(["ref r1-k3f9xa]"]);
  };
  fc.assert(fc.property(quoted, holds), { seed: 1 });
});

test("a path with brackets can still be told from one with parentheses", () => {
  expect(marker("app/[id]/(shop)/page.tsx")).toBe("[pinfold: app/⟦id⟧/(shop)/page.tsx]");
});
