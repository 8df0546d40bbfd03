// Least squares through the normal equations. A vector shorter than another is taken to end in zeros.
import { CholeskyDecomposition, Matrix } from "ml-matrix";

export type Vector = Float64Array;

// These two are the search's inner loops, over slices of reused buffers, which ml-matrix would copy at every call.
export function dot(a: Vector, b: Vector): number {
  let sum = 0;
  for (let i = 0, end = Math.min(a.length, b.length); i < end; i++) sum += a[i]! * b[i]!;
  return sum;
}

export function addScaled(to: Vector, from: Vector, scale: number): void {
  for (let i = 0, end = Math.min(to.length, from.length); i < end; i++) to[i]! += from[i]! * scale;
}

/** From the products of a vector with some columns, the weights with which those columns come nearest to it. */
export type Solver = (products: Vector) => Vector;

/** `normal` holds the columns' products with each other. */
export function solverOf(normal: Matrix): Solver {
  const decomposition = new CholeskyDecomposition(normal);
  return (products) => Float64Array.from(decomposition.solve(Matrix.columnVector(products)).to1DArray());
}

/** The products of each column with each, and on the diagonal what the square of each one's weight costs. */
export function normalMatrix<Column>(
  columns: readonly Column[],
  product: (a: Column, b: Column) => number,
  ridge: (index: number) => number,
): Matrix {
  const products = new Matrix(columns.map((a) => columns.map((b) => product(a, b))));
  return products.add(Matrix.diag(columns.map((_, index) => ridge(index))));
}
