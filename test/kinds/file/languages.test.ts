import { expect, test } from "vitest";
import { definitionsOf } from "../../../src/kinds/file/definitions.js";

test.each([
  [
    "a.py",
    "LIMIT = 3\nclass Cart(Base):\n    async def total(self):\n        spare = 1\n        return add(spare)\n",
    "LIMIT Cart total",
  ],
  [
    "a.ts",
    `export default async function load(url) {
  const local = fetch(url);
  if (local) {
  }
  items.forEach((item) => {
  });
  describe("x", () => {
  });
}
export const parse = (text: string) => text;
export interface Shape<T> extends Base {}
type Id = string;
export abstract class Cart implements Priced {
  private async total(
    tax: number,
  ): Promise<number> {
  }
  onClick = (event) => {};
  get size() {}
}
Cart.prototype.clear = function () {};`,
    "load parse Shape Id Cart total onClick size clear",
  ],
  [
    "a.go",
    "type Cart struct {\n}\ntype Cents int64\nfunc (c *Cart) Total() int {\n\tsum := add(1)\n}\nfunc Map[T any](x T) {}\nvar ErrEmpty = errors.New(x)\n",
    "Cart Cents Total Map ErrEmpty",
  ],
  [
    "a.rs",
    "pub(crate) struct Cart<T> {}\nimpl Cart {\n    pub const fn total(&self) -> u8 {\n        let sum = 1;\n    }\n}\npub trait Priced {}\nmacro_rules! cents {}\npub const LIMIT: u8 = 3;\n",
    "Cart total Priced cents LIMIT",
  ],
  [
    "A.java",
    "public final class Cart extends Base {\n  public static <T> Map<String, List<T>> group(@Nullable T item) throws IOException {\n    for (T x : xs) {\n    }\n    return new Thing(x) {\n    };\n  }\n}\nrecord Line(int cents) {}\n",
    "Cart group Line",
  ],
  [
    "a.c",
    "#define LIMIT 3\nint declared(void);\nstatic const char *\nread_name(struct cart *c)\n{\n\tstruct line *first;\n\twhile (c) {\n\t}\n}\nstruct cart {\n};\nunsigned long **total(int n) {}\n",
    "LIMIT read_name cart total",
  ],
  [
    "a.cpp",
    "class Cart : public Base {};\nstd::vector<int> Cart::lines(int n) const {\n}\nenum class Color {};\n",
    "Cart lines Color",
  ],
  [
    "a.rb",
    "module Shop\n  class Cart < Base\n    def self.build(x)\n    end\n    def empty?\n    end\n    def add item\n    end\n",
    "Shop Cart build empty add",
  ],
  [
    "a.php",
    "<?php\nfinal class Cart\n{\n    public static function total(int $tax): int\n    {\n    }\n}\ntrait Priced {}\n",
    "Cart total Priced",
  ],
  [
    "A.cs",
    "\uFEFFpublic partial class Cart\r\n{\r\n    public int Count { get; set; }\r\n    public async Task<int> TotalAsync(int tax)\r\n    {\r\n        using (var x = y)\r\n        {\r\n        }\r\n    }\r\n    int Half(int x) => x / 2;\r\n}\r\n",
    "Cart Count TotalAsync Half",
  ],
  ["a.kt", "data class Cart(val n: Int)\nsuspend fun <T> Cart.total(): Int = 1\n", "Cart total"],
])("finds what %s defines, and not what it calls", (path, text, names) => {
  expect([...definitionsOf(path, text)].join(" ")).toBe(names);
});
