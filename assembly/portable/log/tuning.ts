/// <reference path="../types.d.ts" />
// The numbers by which a log's lines are chosen. `npm run fit:logs` rewrites the values in this file.
// A line's worth is measured against a runner's verdict, such as `FAIL cart.test.ts`, which has 1. The line of the
// greatest worth is kept next. A loss of x divides a worth by 1 + x.

// The worth of a line with each flag. Higher, such lines and their context take room from the others.
export const ERROR_WORTH: f64 = 0.31;
export const CRASH_WORTH: f64 = 2.2;
export const EXIT_WORTH: f64 = 0.66;
export const THROWN_WORTH: f64 = 0.6;
export const RED_WORTH: f64 = 0.7;
export const MENTION_WORTH: f64 = 0.3;
export const DETAIL_WORTH: f64 = 0.3;
export const TROUBLE_WORTH: f64 = 0.2;
export const WARNING_WORTH: f64 = 0.057;
/** The share that a line's second best flag adds. */
export const SECOND_FLAG_SHARE: f64 = 0.54;

/** The loss for each earlier line with the same letters, and for each anywhere. Higher, a repeated warning yields. */
export const EARLIER_COPY_LOSS: f64 = 0.5;
export const ANY_COPY_LOSS: f64 = 0.02;

/** What the first error after a clean stretch gains, since later ones often only follow from it. */
export const FIRST_GAIN: f64 = 0.35;
/** The loss of that gain for each failure before it, and the lines after which such a failure counts half. */
export const FIRST_LOSS: f64 = 0.5;
export const FIRST_LINES: f64 = 600;

/** In a list of like failures, the loss for each place down it, and the place at which that levels off. */
export const LIST_LOSS: f64 = 0.5;
export const LIST_PLACES: f64 = 5;

/** What a failure counts far from the end, where the end adds 1; and the lines from the end at which it adds half. */
export const FAR_WEIGHT: f64 = 0.4;
export const END_LINES: f64 = 200;
/** What standing just above an exit status adds, and the lines above it at which it adds half. */
export const EXIT_WEIGHT: f64 = 0.28;
export const EXIT_LINES: f64 = 50;

/** The share of its best neighbour's worth that a failure gains, and the lines between them at which it gains half. */
export const NEIGHBOUR_SHARE: f64 = 0.33;
export const NEIGHBOUR_LINES: f64 = 20;
/** Below this worth of its own it gains less, so that a warning beside an error stays a warning. */
export const NEIGHBOUR_LEAST: f64 = 0.25;

/** The worth with which the tail and the head grow. Higher, they outbid the context of weak failures. */
export const TAIL_WORTH: f64 = 0.17;
export const HEAD_WORTH: f64 = 0.05;

// The share of a failure's worth that the lines below and above it start with, and their loss a line.
export const BELOW_SHARE: f64 = 0.9;
export const BELOW_LOSS: f64 = 0.16;
export const ABOVE_SHARE: f64 = 0.5;
export const ABOVE_LOSS: f64 = 0.2;
// The same for an exit status, whose reason stands above it.
export const BELOW_EXIT_SHARE: f64 = 0.3;
export const BELOW_EXIT_LOSS: f64 = 0.16;
export const ABOVE_EXIT_SHARE: f64 = 1;
export const ABOVE_EXIT_LOSS: f64 = 0.06;

// A line's loss in place of those. Lower, a block runs on through more such lines.
export const EDGE_LOSS: f64 = 0.025;
export const BLANK_LOSS: f64 = 0.03;
/** Indented under the failure, as frames and diffs are. */
export const INSIDE_LOSS: f64 = 0.0061;
/** Indented, but under something else. */
export const INDENTED_BELOW_LOSS: f64 = 0.1;
export const INDENTED_ABOVE_LOSS: f64 = 0.029;
/** With a flag of the line before it, as in a list of failures. */
export const LISTED_LOSS: f64 = 0.06;

// A line's further losses. Higher, a block ends sooner at such a line.
/** Back at the margin after a blank line, where something else begins. */
export const OUTDENT_LOSS: f64 = 0.2;
/** Above a blank line. */
export const PARAGRAPH_LOSS: f64 = 0.05;
/** In the output of another command. */
export const COMMAND_LOSS: f64 = 0.5;
export const PASSING_LOSS: f64 = 1.5;
/** With the letters of a line that is kept already, or the same as one. */
export const ALIKE_LOSS: f64 = 0.1;
export const SAME_LOSS: f64 = 0.4;
export const TOKEN_LOSS: f64 = 0.001;
/** The share of a new failure's worth by which it renews the block that reaches it. */
export const RENEWAL_SHARE: f64 = 0.1;

// The losses of a failure that would begin a block. Higher, the room goes to fewer and longer blocks.
export const ALIKE_START_LOSS: f64 = 0.3;
export const SAME_START_LOSS: f64 = 4;
export const TOKEN_START_LOSS: f64 = 0.001;
/** For each block that has begun already. */
export const BLOCK_LOSS: f64 = 0.05;
