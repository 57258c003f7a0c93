// The ids of one change's new tasks. Work that is undone and done again gets the same ids again.
import { TaskError } from "../../text/error.ts";
import { isId } from "../ids.ts";

export class IdSupply {
  readonly #createId: () => string;
  readonly #created: string[] = [];
  /** The place in `#created` of each id that was given out. */
  readonly #given = new Map<string, number>();
  /** How many of the created ids are used up. Set it back to undo. */
  used = 0;

  constructor(createId: () => string) {
    this.#createId = createId;
  }

  next(isTaken: (id: string) => boolean): string {
    for (let tries = 0; tries < 100; tries++) {
      const place = this.used++;
      this.#created[place] ??= this.#createId();
      const id = this.#created[place];
      if (!isId(id) || (this.#given.get(id) ?? place) < place || isTaken(id)) continue;
      this.#given.set(id, place);
      return id;
    }
    throw new TaskError("invalid-argument", "createId must give an unused id of letters, digits, - and _.");
  }
}
