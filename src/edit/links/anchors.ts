// Which heading or id an anchor means, and what it is called after an edit.
import type { LinkPlace } from "./destination.ts";

/** A wikilink names a heading by its title, and any other link by its slug. In a vault, that may use either. */
export type AnchorStyle = "slug" | "title" | "either";

/** What an edit has done to the anchors of one page. */
export interface MovedAnchors {
  /** Those that no longer mean what they did. */
  readonly changed: readonly string[];
  /** `undefined` if the page had no such anchor. The place has no anchor if none would mean it alone. */
  follow(anchor: string, style: AnchorStyle): LinkPlace | undefined;
}
