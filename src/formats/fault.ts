// Checks on the shape of a request. A fault gathers its path on the way out, so a sound request builds no paths.
import { describe, type Fields, isFields } from "../check.js";
import { type ErrorCode, PinfoldError } from "../errors.js";
import { MAX_NESTING } from "../limits.js";

export class Fault {
  constructor(
    readonly path: string,
    readonly reason: string,
    readonly code: ErrorCode = "invalid_request",
  ) {}

  under(place: string): Fault {
    return new Fault(this.path ? `${place}.${this.path}` : place, this.reason, this.code);
  }

  toError(): PinfoldError {
    return new PinfoldError(this.code, this.path, this.reason);
  }
}

export function expected(path: string, what: string, found: unknown): Fault {
  return new Fault(path, `expected ${what}, got ${describe(found)}`);
}

export function tooDeep(path: string): Fault {
  return new Fault(path, `nested more than ${MAX_NESTING} levels deep, or holds itself`, "limit_exceeded");
}

export function stringAt(value: unknown, path: string): string {
  if (typeof value !== "string") throw expected(path, "a string", value);
  return value;
}

export function fieldsAt(value: unknown, path: string): Fields {
  if (!isFields(value)) throw expected(path, "an object", value);
  return value;
}

/** A limit such as `max_tokens`, which a request may leave out. */
export function countAt(value: unknown, path: string): number | undefined {
  if (value === undefined || value === null) return undefined;
  if (!Number.isSafeInteger(value) || Number(value) < 0) throw expected(path, "a whole number", value);
  return Number(value);
}

export function optionalString(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** Visits an array of objects that stands at `path`, from index `first` on. */
export function eachAt(list: unknown, path: string, visit: (item: Fields) => void, first = 0): void {
  if (!Array.isArray(list)) throw expected(path, "an array", list);
  let index = first;
  try {
    for (; index < list.length; index++) visit(fieldsAt(list[index], ""));
  } catch (error) {
    throw error instanceof Fault ? error.under(`${path}[${index}]`) : error;
  }
}

export function lengthOf(list: unknown): number {
  return Array.isArray(list) ? list.length : 0;
}

/** The entry of `roles` for a message's role. */
export function roleAt<Role>(roles: Readonly<Record<string, Role>>, role: unknown, path = "role"): Role {
  if (typeof role === "string" && Object.hasOwn(roles, role)) return roles[role]!;
  throw expected(path, `one of ${Object.keys(roles).join(", ")}`, role);
}
