import type { Field, Path } from "../api/types";

/** A place in an object or a state. */
interface Place {
  /** The field at exactly this place. */
  field?: Field;
  /** The first field inside it, or null if those differ in origin. */
  shared?: Field | null;
  inner?: Map<string | number, Place>;
}

/** Looks up where the fields of one resource came from, by their path in the object or in the state. */
export class Provenance {
  private readonly root: Place = {};

  constructor(fields: readonly Field[], pathOf: (field: Field) => Path | undefined) {
    for (const field of fields) {
      const path = pathOf(field);
      if (path) path.reduce((place, step) => enter(place, step, field), this.root).field = field;
    }
  }

  /** Returns the field at a path or, inside a map or a list that is set as a whole, that whole. */
  at(path: Path): Field | undefined {
    return this.find(path)?.field;
  }

  /** Like at, but a place that holds fields of one origin has that origin too. */
  originAt(path: Path): Pick<Field, "origin" | "actor"> | undefined {
    const place = this.find(path);
    return place?.inner ? (place.shared ?? undefined) : place?.field;
  }

  private find(path: Path): Place | undefined {
    let place: Place | undefined = this.root;
    for (const step of path) {
      if (!place?.inner) break;
      place = place.inner.get(step);
    }
    return place;
  }
}

/** Takes one step on the way to a field, and notes that the place holds it. */
function enter(place: Place, step: string | number, field: Field): Place {
  const { shared = field } = place;
  place.shared = shared?.origin === field.origin && shared.actor === field.actor ? shared : null;
  place.inner ??= new Map();
  const next = place.inner.get(step) ?? {};
  place.inner.set(step, next);
  return next;
}
