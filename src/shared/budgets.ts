/**
 * How much work is done at once, and how long the renderer waits. These numbers shape speed, never a result: the
 * ceilings that refuse input are in `limits.ts`. Times are in milliseconds.
 */

// Loading a chunk

/** The pauses between the quick attempts, after which a failure is reported. */
export const CHUNK_PAUSES = [150, 600];
/** The first pause before it is tried again unasked. Each further pause is twice as long. */
export const CHUNK_RETRY = 2000;
/** How long a message that waits for its dialect holds back those of other surfaces. */
export const CHUNK_ORDER_WAIT = 1000;

/** How long the tag of a mapped element may stay undefined before that is reported. */
export const DEFINITION_WAIT = 10_000;

// Reading a stream

/** The work, and the number of pieces, after which a stream that is never idle lets frames and timers run. */
export const READ_TIME = 12;
export const READ_PIECES = 20_000;

// Turns

/** The quiet after which an answer on a standing stream, or what the agent says unasked, is over. */
export const TURN_QUIET = 1000;
/** After a reconnect: the quiet that ends a replay, the quiet that ends a resent state, and the longest that takes. */
export const REPLAY_QUIET = 500;
export const RESEND_QUIET = 100;
export const RESEND_LONGEST = 1000;
/** For how long after that a server may still be restating what it said. */
export const RESTATING = 5000;
/** How long the body of an HTTP error may take to say what is wrong. */
export const ERROR_BODY_WAIT = 2000;

// Committing

/** How long to wait for a frame before a timer stands in, as in a hidden tab. */
export const FRAME_TIMEOUT = 100;
/** Errors, and warnings, that are reported one by one in a frame. The rest are counted. */
export const DIAGNOSTICS_PER_FRAME = 25;

/** How often `debug` looks whether its notes still hold. */
export const DEBUG_PAUSE = 200;

// Building. The unit is the cost of making one element.

/** What a frame builds before it asks whether the rest is on screen. */
export const BUILD_STEP = 200;
/** The least that each further frame builds, as a share of what is there. It keeps a very large build linear. */
export const BUILD_SHARE = 1 / 25;
/** The most that a frame builds, even on screen. */
export const BUILD_PER_FRAME = 4000;
/** A picker builds this many options at a time, at this cost. */
export const OPTION_BATCH = 100;
export const OPTION_BATCH_COST = 800;
/** The steps of structure checks after which a message that is still arriving shows no more of its preview. */
export const PREVIEW_STEPS = 200_000;

// Windowing

/** Up to this many children, a container has them all in the DOM. */
export const WINDOW_THRESHOLD = 250;
/** What it costs to set up and measure a window, in elements. */
export const WINDOW_COST = 20;
/** Rows to build before any is measured, and about how many a window holds. */
export const WINDOW_FIRST_ROWS = 8;
export const WINDOW_TYPICAL_ROWS = 30;
/** The most rows that a window holds on screen, and beyond each of its edges. */
export const WINDOW_VISIBLE_ROWS = 2000;
export const WINDOW_SPARE_ROWS = 60;
/** In screens: how much beyond each edge must be there, and how much is built when it is not. */
export const WINDOW_NEEDED = 0.15;
export const WINDOW_BUILT = 0.5;
/** How often one commit may measure and rebuild a window. */
export const WINDOW_PASSES = 5;

// Markdown

/** The most characters that are parsed in one step. A paragraph or a line that is longer is read in halves of this. */
export const MARKDOWN_STEP = 6000;
/** How many characters cost as much to parse and to lay out as one element. The elements in them cost extra. */
export const MARKDOWN_CHARACTERS_PER_ELEMENT = 3;
/** Text this short costs no more than its element, which has been paid for. */
export const MARKDOWN_FREE = 300;
/** A text that has not grown for this long is at rest. */
export const MARKDOWN_REST = 1000;
/** Layout and paint skip a group of blocks that has not changed. This is how many blocks make one. */
export const MARKDOWN_GROUP = 16;
/** A list or a table has no groups for this many of its items or rows. */
export const MARKDOWN_UNGROUPED = 100;
/** A code block is coloured and laid out in pieces, each up to the first line end after this many characters. */
export const MARKDOWN_CODE_PIECE = 1200;

// The chat

/** What a turn costs to draw without its surfaces, in elements. A short Markdown text in it costs as much again. */
export const CHAT_TURN_COST = 10;
/** The pause in filling in a form after which the conversation is saved. */
export const CHAT_SAVE_PAUSE = 1000;
