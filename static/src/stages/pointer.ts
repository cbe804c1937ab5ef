import { resolveName } from "../workspace/names";
import { type Line, startsWith } from "./line";

/** What the user points at: some lines of a file, or a line of a stage. */
export type Pointer = { in: "editor"; file: string; first: number; last: number } | { in: "stage"; line: Line };

/** Returns the test for the lines of any stage that belong to what is pointed at. */
export function lighter(pointer: Pointer | undefined, root: string): (line: Line) => boolean {
  if (!pointer) return () => false;
  if (pointer.in === "editor") {
    const { file, first, last } = pointer;
    return ({ range }) =>
      range !== undefined &&
      range.start.line <= last &&
      range.end.line >= first &&
      resolveName(root, range.filename) === file;
  }
  const { address, field, attribute } = pointer.line;
  return (line) =>
    line === pointer.line ||
    (address !== undefined &&
      line.address === address &&
      (within(line, "field", field) || within(line, "attribute", attribute)));
}

function within(line: Line, place: "field" | "attribute", outer: Line["field"]): boolean {
  const path = line[place];
  return path !== undefined && outer !== undefined && outer.length > 0 && startsWith(path, outer);
}
