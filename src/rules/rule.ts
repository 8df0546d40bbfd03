/** One thing that is known of a client or a tool. The build leaves `source` and `example` out of the package. */
export interface Rule {
  /** Where it was seen. */
  readonly source: string;
  readonly pattern: RegExp;
  /** What the source writes, which the pattern matches. */
  readonly example: string;
}

/** The rows' patterns as one group, without their flags. */
export const anyOf = (rules: readonly Rule[]): string => `(?:${rules.map(({ pattern }) => pattern.source).join("|")})`;

/** A joined pattern, which is made when it is first used. */
export function lazily(make: () => string, flags = ""): () => RegExp {
  let pattern: RegExp | undefined;
  return () => {
    pattern ??= new RegExp(make(), flags);
    return pattern;
  };
}
