// What the simulation throws when the product breaks a rule, and how it shows the files.
export class Fault extends Error {
  constructor(rule, message) {
    super(`${rule}: ${message}`);
    this.rule = rule;
  }
}

/** Each of `files` is a title and a text. */
export function show(files) {
  return files.map(([title, text]) => {
    const [first] = files.find((file) => file[1] === text);
    return first === title ? `--- ${title}\n${text}` : `--- ${title} equals ${first}`;
  });
}
