// A project's own id at the start of a description, such as `FT-002`. It serves as a label, but is never made or changed.

/** The pattern of such an id. Its prefix is all before the number. Names such as `UTF-8` and `SHA-256` are none. */
export const OWN_ID = String.raw`(?!(?:UTF|SHA|AES|RSA|ISO|GPT|COVID)-\d)[A-Z][A-Z\d]*(?:-[A-Z][A-Z\d]*)*-\d+(?:[.-]\d+)*[a-z]?`;

const WHOLE = new RegExp(`^${OWN_ID}$`);
const AT_START = new RegExp(String.raw`^([*_~\x60[]*)(${OWN_ID})([*_~\x60\]:.]*)(?:\s+(?:[-–—]\s+)?|$)`);

export function isOwnId(name: string): boolean {
  return WHOLE.test(name);
}

/** `FT` for `FT-002`. */
export function prefixOfOwnId(id: string): string {
  return id.replace(/-\d.*/, "");
}

/** `lead` is the id with the signs and the space round it. Emphasis that goes on past the id stays with the rest. */
export function splitOwnId(description: string): { id: string; lead: string; rest: string } | undefined {
  const match = AT_START.exec(description);
  if (!match) return undefined;
  const [whole, before = "", id = "", after = ""] = match;
  const rest = description.slice(whole.length);
  return /^[.:]*$/.test(after)
    ? { id, lead: whole.slice(before.length), rest: before + rest }
    : { id, lead: whole, rest };
}
