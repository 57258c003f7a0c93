// Six base62 characters: random for a new task, or derived from the text for a task that has no id.

const DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

function threeDigits(number: number): string {
  const rest = number % 62 ** 3;
  return (
    DIGITS.charAt(rest % 62) +
    DIGITS.charAt(Math.floor(rest / 62) % 62) +
    DIGITS.charAt(Math.floor(rest / 62 ** 2))
  );
}

export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), threeDigits).join("");
}

/** People and agents hold on to handles, so this hash must never change. */
export function handleOf(typed: string): string {
  const text = typed.normalize();
  let a = 0x811c9dc5 | 0;
  let b = 0x9e3779b9 | 0;
  for (let index = 0; index < text.length; index++) {
    a = Math.imul(a ^ text.charCodeAt(index), 0x01000193);
    b = Math.imul(b ^ text.charCodeAt(index), 0x85ebca6b);
    b ^= b >>> 13;
  }
  return threeDigits((a ^ (a >>> 15)) >>> 0) + threeDigits(b >>> 0);
}

export function isId(text: unknown): text is string {
  return typeof text === "string" && /^[\w-]+$/.test(text);
}
