// A line of a log as a terminal leaves it.

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: these are what it removes
/** Control sequences, character-set switches and titles or links; `gh run view` spells the escape as `^[`. */
const ESCAPES =
  /(?:\x1b|\^\[(?=\[[\d;]*[mK]))(?:\[[0-?]*[ -/]*[@-~]|[()][\dA-Za-z]|\][^\x07\x1b]{0,2000}(?:\x07|\x1b\\)|[=>78M])/g;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: these are what it removes
/** CI runners stamp lines to the microsecond or finer. A program's own coarser times may matter, and stay. */
const CI_TIMESTAMP = /\uFEFF?\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6,9}Z ?/y;
const INK = /\S/;

function lastFrame(line: string): string {
  for (let end = line.length; end > 0; ) {
    const start = line.lastIndexOf("\r", end - 1) + 1;
    const frame = start < end ? line.slice(start, end).replace(ESCAPES, "") : "";
    if (INK.test(frame)) return frame;
    end = start - 1;
  }
  return "";
}

/** The length of the CI's timestamp that a line begins with; 0 if it has none. */
export function stampLength(line: string): number {
  CI_TIMESTAMP.lastIndex = 0;
  return CI_TIMESTAMP.test(line) ? CI_TIMESTAMP.lastIndex : 0;
}

/** Whether a line has frames that later ones overwrite. The carriage return of a CRLF makes none. */
export function hasFrames(line: string): boolean {
  const at = line.indexOf("\r");
  return at >= 0 && at < line.length - 1;
}

/** Without escapes, overwritten progress frames and the CI's timestamp. */
export function clean(line: string, stamp: number = stampLength(line)): string {
  if (hasFrames(line)) return lastFrame(line.slice(stamp));
  const rest = line.slice(stamp, line.charCodeAt(line.length - 1) === 13 ? -1 : line.length);
  return rest.includes("\x1b") || rest.includes("^[") ? rest.replace(ESCAPES, "") : rest;
}
