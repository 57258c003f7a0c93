// Adds to what a change or its result has to tell the caller.

export interface HasWarnings {
  readonly warnings: readonly string[];
}

export function withMoreWarnings<Made extends HasWarnings>(made: Made, warnings: readonly string[]): Made {
  return warnings.length === 0 ? made : { ...made, warnings: [...made.warnings, ...warnings] };
}
