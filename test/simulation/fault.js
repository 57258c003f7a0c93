// What the simulation throws when the product breaks a rule.
export class Fault extends Error {
  constructor(rule, message) {
    super(`${rule}: ${message}`);
    this.rule = rule;
  }
}
