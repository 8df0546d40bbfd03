import { expect, test } from "vitest";
import { definitions } from "../../../src/kinds/file/definitions.js";

test.each([
  ["export async function total(cart) {", "total"],
  ["    def total(self):", "total"],
  ["func (c *Cart) Total() int {", "Total"],
  ["pub(crate) struct Cart {", "Cart"],
  ["  private static Money total(Cart cart) {", "total"],
  ["  formatTotal(cart: Cart): string {", "formatTotal"],
  ["\tconst onPay = useCallback(() => {", "onPay"],
  ["  const total = async (cart): Promise<number> => {", "total"],
  ["export const LIMIT = 3;", "LIMIT"],
  ["## Coupons", "Coupons"],
])("%s defines %s, with a line number before it or without", (line, name) => {
  for (const number of ["", "    12→", "12\t", "12: "]) {
    expect(definitions(`\n${number}${line}\n`)).toEqual([{ name, line: 1 }]);
  }
});

test.each([
  "  const total = 3;",
  "  if(empty) {",
  "  total(cart);",
  '  it("adds", () => {',
  "            def inner():",
  "the function total is slow",
])("%s defines nothing", (line) => {
  expect(definitions(line)).toEqual([]);
});
