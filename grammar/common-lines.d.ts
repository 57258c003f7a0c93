// remark's answers about common lines. scripts/common-lines.js asks the questions.

/** Each is a `RemarkAnswer`, as JSON. */
export const ANSWERS: readonly string[];

/** The place in `ANSWERS`, by the key of a state and then by the shape of a line. */
export const ANSWER_INDEX: ReadonlyMap<string, ReadonlyMap<string, number>>;
