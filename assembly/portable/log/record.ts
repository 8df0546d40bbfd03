/// <reference path="../types.d.ts" />
// How a line to show is handed to JavaScript: these numbers, and then a start and an end within the line for each
// piece of it that is shown.

export const INDEX: i32 = 0;
export const FLAGS: i32 = 1;
/** The lowest is the most wanted. Lines may be dropped from the highest down, and none will lose its heading. */
export const RANK: i32 = 2;
/** FITS; or in an oversize line, where its first failure word stands in the joined pieces, or NO_FOCUS. */
export const FOCUS: i32 = 3;
export const PIECE_COUNT: i32 = 4;
export const HEADER_SIZE: i32 = 5;

export const NO_FOCUS: i32 = -1;
export const FITS: i32 = -2;
/** All that a cut gives for a text whose carriage returns must be made line feeds first. */
export const HAS_RETURNS: i32 = -1;
