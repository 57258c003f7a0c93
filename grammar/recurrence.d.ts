// What the parser of recurrence.peggy yields.

export interface Rule {
  unit: "day" | "week" | "month" | "year";
  interval: number;
  /** 0 is Sunday. */
  weekdays: number[];
  /** 1 is January. */
  months: number[];
  /** The nth day of the month, or its nth such weekday. A negative `nth` counts from the end. */
  days: { nth: number; weekday: number | undefined }[];
  /** Counts from the day of completion, not from the task's date. */
  whenDone: boolean;
}

/** Throws unless all of `input` is a rule. */
export function parse(input: string): Rule;
