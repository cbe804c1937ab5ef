import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

const AT_FIRST = 20;
const AT_A_TIME = 100;

/** Shows the start of a list that may be long, and more of it on request. */
export function Some<T>({ items, show }: { items: readonly T[]; show: (item: T, index: number) => ComponentChildren }) {
  const [limit, setLimit] = useState(AT_FIRST);
  return (
    <>
      {items.slice(0, limit).map(show)}
      {items.length > limit && (
        <button type="button" class="more" onClick={() => setLimit(limit + AT_A_TIME)}>
          Show more ({items.length - limit} left)
        </button>
      )}
    </>
  );
}
