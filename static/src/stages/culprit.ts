import type { Finding, Path } from "../api/types";
import { type Line, pathText } from "./line";

/** An instance, or the place in it that a finding names. */
export type Focus = Pick<Finding, "address"> & Partial<Pick<Finding, "path" | "field">>;

/** Marks the line that each finding is about. The lines and the findings are those of one instance. */
export function flag(lines: Line[], findings: readonly Finding[]): Line[] {
  for (const finding of findings) {
    const line = lines.find((line) => isAt(line, finding));
    if (line) line.flagged = true;
  }
  return lines;
}

/** Returns the index of the line at a focus or, if the stage lacks that field, of the nearest line that would hold it. */
export function landing(lines: readonly Line[], focus: Focus): number {
  const own = lines.filter(({ address }) => address === focus.address);
  const line = own.find((line) => isAt(line, focus)) ?? own.findLast((line) => holds(line, focus)) ?? own[0];
  return line ? lines.indexOf(line) : 0;
}

function isAt({ attribute, field }: Line, focus: Focus): boolean {
  return isWithin(spelled(attribute), focus.path) || isWithin(spelled(field), focus.field);
}

function holds({ attribute, field }: Line, focus: Focus): boolean {
  return isWithin(focus.path, spelled(attribute)) || isWithin(focus.field, spelled(field));
}

function spelled(path: Path | undefined): string | undefined {
  return path && pathText(path);
}

function isWithin(inner = "", outer = ""): boolean {
  return outer !== "" && inner.startsWith(outer) && ".[".includes(inner.charAt(outer.length));
}
