// What ids and labels look like, for telling them from words before any file is asked.
import { looseId } from "../../tasks/names/loose.ts";

/** Six letters and digits, not all in the case of an ordinary word: what a random id or a handle looks like. */
const LIKE_AN_ID = /^(?![A-Za-z][a-z]{5}$|[A-Z]{6}$)[0-9A-Za-z]{6}$/;
const LIKE_A_LABEL = /^(?:T\d{3,}[a-z]?|\d+)(?:\.\d+[a-z]?)*$/i;

/** A name as a label is spelled: without quotes or emphasis round it, and without a full stop. */
export function asLabel(name: string): string {
  return name.trim().replace(/^[`"'*]{1,3}|[`"'*.]{1,4}$/g, "");
}

export function looksLikeALabel(name: string): boolean {
  return LIKE_A_LABEL.test(asLabel(name));
}

export function looksLikeAnId(name: string): boolean {
  return LIKE_AN_ID.test(looseId(name));
}
