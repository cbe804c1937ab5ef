// Recovers what a plan's "# (2 unchanged blocks hidden)" stands for: what the
// planned state has at that place, and the plan does not print.
import { isObject, members, valueAt } from "../api/json";
import type { Change, DiffLine, Json, Path } from "../api/types";
import { bareName, blockLines, isBlock, memberLines } from "./hcl";
import { comment, indent, type Line, quote, startsWith } from "./line";

/** Returns a function that lays out what the line at index hides, if it hides anything that can be shown. */
export function foldedLines({ change, diff = [] }: Change, index: number): (() => Line[]) | undefined {
  const fold = diff[index];
  const [, noun] = /^# \(\d+ unchanged (attribute|block|element)s? hidden\)$/.exec(fold?.note ?? "") ?? [];
  if (!fold || !noun) return undefined;
  const opening = openingOf(diff, index, fold.indent);
  const at = opening?.attribute ?? [];
  const body = valueAt(opening?.symbol === "-" ? change.before : (change.after ?? change.before), at);
  if (!isObject(body)) return undefined;

  return () => {
    const printed = printedPlaces(diff, at);
    const column = fold.indent;
    const hidden = members(body).filter(([name]) => !printed.has(pathKey([name])));
    let lines: Line[];
    if (noun === "block") {
      lines = members(body).flatMap(([name, value]) =>
        (isBlock([...at, name], value) ? value : []).flatMap((item, i) =>
          printed.has(pathKey([name, i])) ? [] : blockLines(item, [...at, name, i], column),
        ),
      );
    } else if (noun === "attribute") {
      // An empty list may be a block that is not there.
      const isAttribute = ([name, value]: [string, Json]) =>
        Array.isArray(value) ? value.length > 0 && !isBlock([...at, name], value) : value !== null;
      lines = memberLines(hidden.filter(isAttribute), at, column, bareName);
    } else {
      lines = memberLines(hidden, at, column, quote);
    }
    return lines.length > 0 ? lines : [{ tokens: [indent(column), ...comment("(all of them empty)").tokens] }];
  };
}

/** Finds the line that opens the block or the map in which the line at index lies. */
function openingOf(diff: readonly DiffLine[], index: number, column: number): DiffLine | undefined {
  for (let i = index - 1; i >= 0; i--) {
    const line = diff[i];
    if (line?.text && line.indent + (line.symbol ? line.symbol.length + 1 : 0) < column) return line;
  }
  return undefined;
}

/** Returns the members of the value at a place that are printed, by name and by name and index. */
function printedPlaces(diff: readonly DiffLine[], at: Path): Set<string> {
  const places = new Set<string>();
  for (const { attribute, symbol, text } of diff) {
    if (!attribute || !startsWith(attribute, at)) continue;
    const place = attribute.slice(at.length);
    if (place.length > 0) places.add(pathKey(place.slice(0, 1)));
    // A removed block has its index in the prior state.
    if (place.length === 2 && symbol !== "-" && text !== "}") places.add(pathKey(place));
  }
  return places;
}

function pathKey(path: Path): string {
  return JSON.stringify(path);
}
