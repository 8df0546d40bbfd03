// The library is published as one file, since Node pays for each file that it loads. This rewrites each module so
// that a bundler can still shake that file, and so that importing it does little. Lines stay where they are.
import { readFileSync } from "node:fs";
import ts from "typescript";
import { numbersUsed } from "./build-constants.mjs";

/** @typedef {[start: number, end: number, text: string]} Edit */

/** @param {ts.Node} node @returns {ts.Node[]} */
function nodesIn(node) {
  const all = [node];
  for (const next of all) ts.forEachChild(next, (child) => void all.push(child));
  return all;
}

/** @param {ts.Node} node */
const hasUnicodeClass = (node) => ts.isRegularExpressionLiteral(node) && /\\p\{/i.test(node.text);

/** @param {string} literal */
function constructed(literal) {
  const end = literal.lastIndexOf("/");
  return `new RegExp(${JSON.stringify(literal.slice(1, end))}, "${literal.slice(end + 1)}")`;
}

/**
 * One character beyond ASCII makes the whole file slower to decode, and esbuild escapes none in a pattern or a comment.
 *
 * @param {string} text
 */
const inAscii = (text) =>
  text.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

const SEEM_IMPURE = [
  ts.isCallLikeExpression,
  ts.isBinaryExpression,
  ts.isTemplateExpression,
  ts.isPropertyAccessExpression,
  ts.isElementAccessExpression,
  ts.isComputedPropertyName,
  ts.isSpreadElement,
  ts.isSpreadAssignment,
  hasUnicodeClass,
];

/** Whether a bundler must assume that evaluating this does something. @param {ts.Node} node @returns {boolean} */
function seemsImpure(node) {
  if (ts.isFunctionLike(node) || ts.isTypeNode(node)) return false;
  return SEEM_IMPURE.some((is) => is(node)) || ts.forEachChild(node, seemsImpure) === true;
}

/** @param {ts.SourceFile} file @returns {Edit[]} */
function editsOf(file) {
  /** @type {Edit[]} */
  const edits = [];
  /** A module's own patterns with a Unicode class, by name. Each takes 0.4 ms to make, so it is made on first use. */
  const lazy = new Map();
  const nodes = file.statements.flatMap((statement) => {
    if (!ts.isVariableStatement(statement)) return nodesIn(statement);
    const { declarations } = statement.declarationList;
    for (const { name, initializer: value } of declarations) {
      if (!value || !seemsImpure(value)) continue;
      if (hasUnicodeClass(value) && !statement.modifiers && declarations.length === 1) {
        lazy.set(name.getText(file), constructed(value.getText(file)));
        edits.push([statement.getStart(file), name.pos, "let"], [value.getStart(file), value.end, "undefined"]);
        return [];
      }
      // No module has side effects, but within one file a bundler must be told so of each constant.
      edits.push([value.pos, value.pos, " /* @__PURE__ */ (() => ("], [value.end, value.end, "))()"]);
    }
    return nodesIn(statement);
  });
  /** A rule's source and example are for readers and tests. @param {ts.Node} node */
  const isRulesNote = (node) =>
    /[\\/]src[\\/]rules[\\/]/.test(file.fileName) &&
    ts.isPropertyAssignment(node) &&
    /^(?:source|example)$/.test(node.name.getText(file));
  const numbers = numbersUsed(file.fileName, nodes);
  for (const node of nodes) {
    const replace = (/** @type {string} */ text) => edits.push([node.getStart(file), node.end, text]);
    if (ts.isIdentifier(node) && lazy.has(node.text)) replace(`(${node.text} ??= ${lazy.get(node.text)})`);
    const number = numbers.get(node);
    if (number && !ts.findAncestor(node, isRulesNote)) replace(number);
    if (ts.isPropertyAccessExpression(node) && node.getText() === "Number.POSITIVE_INFINITY") replace("Infinity");
    if (isRulesNote(node)) edits.push([node.getStart(file), node.end + Number(file.text[node.end] === ","), ""]);
    if (!ts.isRegularExpressionLiteral(node)) continue;
    // V8 builds a literal's Unicode classes as it parses the file, whether the code runs or not.
    if (hasUnicodeClass(node)) replace(constructed(node.text));
    else replace(inAscii(node.text));
  }
  return edits;
}

/** @type {import("esbuild").Plugin} */
export const quietModules = {
  name: "quiet-modules",
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
      let contents = readFileSync(path, "utf8");
      const edits = editsOf(ts.createSourceFile(path, contents, ts.ScriptTarget.Latest, true));
      for (const [start, end, text] of edits.sort((a, b) => b[0] - a[0] || b[1] - a[1])) {
        contents = contents.slice(0, start) + text + contents.slice(end);
      }
      return { contents: contents.replace(/^ *(?:\/\*\*|\/\/) .*/gm, inAscii), loader: "ts" };
    });
  },
};
