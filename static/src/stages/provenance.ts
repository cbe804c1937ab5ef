import type { Field, Path } from "../api/types";
import { pathKey } from "./line";

/** Looks up where the fields of one resource came from, by their place in the object or in the state. */
export class Provenance {
  private readonly exact = new Map<string, Field>();
  /** For a place that holds other fields: the first of them, or null if they differ in origin. */
  private readonly shared = new Map<string, Field | null>();

  constructor(fields: readonly Field[], placeOf: (field: Field) => Path | undefined) {
    for (const field of fields) {
      const place = placeOf(field);
      if (!place) continue;
      this.exact.set(pathKey(place), field);
      for (let length = 1; length < place.length; length++) {
        const key = pathKey(place.slice(0, length));
        const first = this.shared.get(key);
        if (first === undefined) this.shared.set(key, field);
        else if (first && (first.origin !== field.origin || first.actor !== field.actor)) this.shared.set(key, null);
      }
    }
  }

  /** Returns the field at a place or, inside a map or a list that is set as a whole, that whole. */
  at(place: Path): Field | undefined {
    const key = pathKey(place);
    const found = this.exact.get(key);
    if (found || this.shared.has(key)) return found;
    for (let length = place.length - 1; length > 0; length--) {
      const outer = pathKey(place.slice(0, length));
      if (this.shared.has(outer)) return undefined;
      if (this.exact.has(outer)) return this.exact.get(outer);
    }
    return undefined;
  }

  /** Like at, but a place that holds fields of one origin has that origin too. */
  originAt(place: Path): Pick<Field, "origin" | "actor"> | undefined {
    const within = this.shared.get(pathKey(place));
    return within === null ? undefined : (within ?? this.at(place));
  }
}
