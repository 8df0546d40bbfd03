// Tuned numbers have names, hundreds of them. A minifier keeps each as a variable, which costs more than the number
// does, so the build writes the number where its name is used.
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import ts from "typescript";

/** @typedef {Map<string, number>} Numbers */

/** @type {Map<string, Numbers>} */
const byPath = new Map();

/** Whether an expression is made of numbers alone. @param {ts.Node} node @param {Numbers} known @returns {boolean} */
function isNumber(node, known) {
  if (ts.isIdentifier(node)) return known.has(node.text);
  if (ts.isParenthesizedExpression(node)) return isNumber(node.expression, known);
  if (ts.isPrefixUnaryExpression(node)) return isNumber(node.operand, known);
  return ts.isBinaryExpression(node)
    ? isNumber(node.left, known) && isNumber(node.right, known)
    : ts.isNumericLiteral(node);
}

/** The names that a declaration gives, as in `A = 1` or `[A, B] = [1, 2]`, each with its value. @param {ts.VariableDeclaration} declaration */
function valuesOf({ name, initializer: value }) {
  if (!value || !ts.isArrayBindingPattern(name) || !ts.isArrayLiteralExpression(value)) return [{ name, value }];
  return name.elements.map((inner, at) => ({ name: inner, value: value.elements[at] }));
}

/** The numbers that a module declares at its top, or imports, by name. @param {string} path @returns {Numbers} */
function numbersOf(path) {
  const known = byPath.get(path);
  if (known) return known;
  /** @type {Numbers} */
  const numbers = new Map();
  byPath.set(path, numbers);
  const { statements } = ts.createSourceFile(path, readFileSync(path, "utf8"), ts.ScriptTarget.Latest, true);
  for (const statement of statements) {
    if (ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement)) {
      const from = /^"(\..*)\.[jt]s"$/.exec(statement.moduleSpecifier?.getText() ?? "")?.[1];
      if (!from || from.includes("/build/")) continue;
      const theirs = numbersOf(resolve(dirname(path), `${from}.ts`));
      const list = ts.isImportDeclaration(statement) ? statement.importClause?.namedBindings : statement.exportClause;
      if (!list) for (const [name, number] of theirs) numbers.set(name, number);
      for (const { name, propertyName = name } of list && "elements" in list ? list.elements : []) {
        const number = theirs.get(propertyName.text);
        if (number !== undefined) numbers.set(name.text, number);
      }
    } else if (ts.isVariableStatement(statement) && statement.declarationList.flags & ts.NodeFlags.Const) {
      for (const { name, value } of statement.declarationList.declarations.flatMap(valuesOf)) {
        if (value && isNumber(value, numbers))
          numbers.set(
            name.getText(),
            new Function(...numbers.keys(), `return ${value.getText()}`)(...numbers.values()),
          );
      }
    }
  }
  return numbers;
}

/**
 * Each use of a named number in a module, with its code. A name that is also declared in an inner scope is left alone.
 *
 * @param {string} path
 * @param {ts.Node[]} nodes All of the module's.
 * @returns {Map<ts.Node, string>}
 */
export function numbersUsed(path, nodes) {
  const numbers = numbersOf(path);
  const names = nodes.filter(ts.isIdentifier).filter(({ text }) => numbers.has(text));
  /** @param {ts.Node} node */
  const isUse = (node) => {
    const parent = /** @type {ts.Node & { name?: ts.Node, propertyName?: ts.Node }} */ (node.parent);
    return parent.name !== node && parent.propertyName !== node && !ts.isTypeQueryNode(parent);
  };
  const inner = names.filter((node) => !isUse(node) && ts.findAncestor(node, ts.isFunctionLike));
  const uses = names.filter((node) => isUse(node) && !inner.some(({ text }) => text === node.text));
  return new Map(uses.map((node) => [node, `(${numbers.get(node.text)} /* ${node.text} */)`]));
}
