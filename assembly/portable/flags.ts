/// <reference path="./types.d.ts" />
// What a line may be flagged as. src/scan/failure-words.ts gives the words for the first ten.

/** A test or a step is said to have failed. */
export const VERDICT: i32 = 1;
/** An error is reported in a tool's own way. */
export const ERROR: i32 = 2;
/** A failure is spoken of in prose. */
export const MENTION: i32 = 4;
/** Something could not be done. */
export const TROUBLE: i32 = 8;
/** A line that explains a failure. */
export const DETAIL: i32 = 16;
export const WARNING: i32 = 32;
/** A command ended badly: the reason stands above. */
export const EXIT: i32 = 64;
/** The program broke off, with a stack or without. */
export const CRASH: i32 = 128;
/** Something is printed in red. */
export const RED: i32 = 256;
/** An exception is named, as at the top of a stack. */
export const THROWN: i32 = 512;
/** A message in any language about a place in a file: `cart.c:88:12: …` or `cart.ts(4,7): …`. */
export const DIAGNOSTIC: i32 = 1024;
/** It holds one of the caller's own failure words. */
export const CALLERS: i32 = 2048;
/** It differs where the lines around it agree. */
export const ODD: i32 = 4096;
/** It holds a name that the user asked about. */
export const ASKED: i32 = 8192;

/** The flags that make a failure line, rather than one that may only explain a failure. */
export const FAILING: i32 = VERDICT | ERROR | CRASH | THROWN | CALLERS;
