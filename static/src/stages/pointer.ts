import { resolveName } from "../workspace/names";
import { type Line, startsWith } from "./line";

/** What the user points at: some lines of a file, or a line of a stage. */
export type Pointer = { in: "editor"; file: string; first: number; last: number } | { in: "stage"; line: Line };

/** Returns the lines of a stage that belong to what is pointed at. */
export function litLines(lines: readonly Line[], pointer: Pointer | undefined, root: string): Line[] {
  if (!pointer) return [];
  if (pointer.in === "stage") {
    const { address, field, attribute } = pointer.line;
    const isPart = (line: Line) => within(line, "field", field) || within(line, "attribute", attribute);
    return lines.filter((line) => line === pointer.line || (line.address === address && isPart(line)));
  }
  const { file, first, last } = pointer;
  const touched = lines.filter(
    ({ range }) =>
      range && range.start.line <= last && range.end.line >= first && resolveName(root, range.filename) === file,
  );
  // A member of a map lights its own field, and not the maps around it too.
  const startOf = ({ range }: Line) => Math.min(range?.start.line ?? 0, first);
  const innermost = touched.reduce((start, line) => Math.max(start, startOf(line)), 0);
  return touched.filter((line) => startOf(line) === innermost);
}

function within(line: Line, place: "field" | "attribute", outer: Line["field"]): boolean {
  const path = line[place];
  return path !== undefined && outer !== undefined && outer.length > 0 && startsWith(path, outer);
}
