import type { Change, DiffLine, Resource } from "../api/types";
import { foldedLines } from "./folds";
import { blank, indent, type Line, type Token } from "./line";
import { attributeLinker } from "./state";

const CHANGES: Record<string, Line["change"]> = {
  "+": "add",
  "-": "remove",
  "~": "edit",
  "-/+": "edit",
  "+/-": "edit",
};

/** Returns a change as Terraform prints it. */
export function planLines(change: Change, resource: Resource | undefined): Line[] {
  const { address, diff } = change;
  if (!diff) return [];
  const link = attributeLinker(address, resource);
  const lines = diff.map((line, i): Line => {
    if (i === 0)
      return { tokens: [indent(line.indent), [line.note ?? line.text, "heading"]], address, range: resource?.range };
    const folded = foldedLines(change, i);
    const { attribute, range } = line;
    const unfold = folded && (() => folded().map(link));
    return link({ tokens: tokensOf(line), change: CHANGES[line.symbol ?? ""], attribute, range, unfold });
  });
  return [...lines, blank()];
}

function tokensOf({ indent: width, symbol, text, note }: DiffLine): Token[] {
  const tokens: Token[] = [indent(width)];
  if (symbol) tokens.push([`${symbol} `, "literal"]);
  tokens.push([text && note ? `${text} ` : text, "plain"]);
  if (note) tokens.push([note, note.includes("replacement") ? "alarm" : "comment"]);
  return tokens;
}
