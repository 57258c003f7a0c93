// Work that must not overlap: tool calls, key presses, and the imports that load a command's work on first use.

/** Makes a queue. Each job starts when the one before it has ended, well or badly. */
export function createQueue(): <Result>(job: () => Result | Promise<Result>) => Promise<Result> {
  let last: Promise<unknown> = Promise.resolve();
  return (job) => {
    const result = last.then(job);
    last = result.catch(() => {});
    return result;
  };
}

/**
 * Every `import()` of our source goes through this. When two overlap, Pi's loader (jiti) hands the second
 * a module that is only half evaluated, and whatever imports it then stays broken.
 */
export const queueImport = createQueue();
