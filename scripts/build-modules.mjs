// The library is published as one file, since Node pays for each file that it loads. This prepares a module for that.
import { readFileSync } from "node:fs";
import ts from "typescript";

/**
 * Whether a bundler must assume that evaluating this does something. A function's body is not evaluated.
 *
 * @param {ts.Node} node
 * @returns {boolean}
 */
function seemsImpure(node) {
  if (ts.isFunctionLike(node) || ts.isTypeNode(node)) return false;
  if (ts.isRegularExpressionLiteral(node)) return /\\p\{/i.test(node.text);
  if (ts.isBinaryExpression(node) || ts.isPrefixUnaryExpression(node) || ts.isTemplateSpan(node)) {
    if (ts.forEachChild(node, ts.isIdentifier)) return true;
  }
  return (
    (ts.isCallLikeExpression(node) && !ts.isBinaryExpression(node)) ||
    ts.isPropertyAccessExpression(node) ||
    ts.isElementAccessExpression(node) ||
    ts.isComputedPropertyName(node) ||
    ts.isSpreadElement(node) ||
    ts.isSpreadAssignment(node) ||
    ts.forEachChild(node, seemsImpure) === true
  );
}

/**
 * No module has side effects, but within one file a bundler must be told so of each constant, or it keeps the constant
 * and all that it names. Lines stay where they are.
 *
 * @param {string} path
 */
function withPureConstants(path) {
  let text = readFileSync(path, "utf8");
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest);
  const values = file.statements
    .filter(ts.isVariableStatement)
    .flatMap(({ declarationList }) => declarationList.declarations.flatMap(({ initializer }) => initializer ?? []));
  for (const value of values.filter(seemsImpure).reverse()) {
    const start = value.getStart(file);
    if (ts.isCallExpression(value) && value.arguments.length === 0 && text.slice(value.pos, start).includes("__PURE__"))
      continue;
    text = `${text.slice(0, value.pos)} /* @__PURE__ */ (() => (${text.slice(value.pos, value.end)}))()${text.slice(value.end)}`;
  }
  return text;
}

/** @type {import("esbuild").Plugin} */
export const pureConstants = {
  name: "pure-constants",
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => ({ contents: withPureConstants(path), loader: "ts" }));
  },
};
