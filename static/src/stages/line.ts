import type { Origin, Path, Range } from "../api/types";

export type Tone = "plain" | "key" | "block" | "string" | "literal" | "comment" | "heading" | "alarm";
export type Token = readonly [text: string, tone: Tone];

/** One line of a stage, and what is known about the field on it. */
export interface Line {
  tokens: Token[];
  /** The resource instance. */
  address?: string;
  /** The field's place in the API object, and in the state. Lines of different stages are linked by these. */
  field?: Path;
  attribute?: Path;
  /** The HCL that sets the field. */
  range?: Range;
  origin?: Origin;
  actor?: string;
  /** Set on the first of neighbouring lines that have one origin, to name it. */
  labelled?: boolean;
  /** Set on the line that a finding is about. */
  flagged?: boolean;
  change?: "add" | "remove" | "edit";
  /** Set on a line that stands for unchanged ones. */
  unfold?: () => Line[];
}

export function textOf(line: Line): string {
  return line.tokens.map(([text]) => text).join("");
}

export function blank(): Line {
  return { tokens: [] };
}

export function comment(text: string, tone: Tone = "comment"): Line {
  return { tokens: [[`# ${escapeControls(text)}`, tone]] };
}

export function indent(width: number): Token {
  return [" ".repeat(width), "plain"];
}

/** Characters that end a line or do not show. */
export const CONTROLS = /[\p{Cc}\u2028\u2029\ufeff\ufffe\uffff]/gu;

function escapeControls(text: string): string {
  return text.replace(CONTROLS, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Quotes text in the way that JSON, YAML and HCL share. */
export function quote(text: string): string {
  return escapeControls(JSON.stringify(text));
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((step, i) => path[i] === step);
}

export const IDENTIFIER = /^[\p{L}_][\p{L}\p{N}_-]*$/u;

/** Spells a path as the server does: spec.volumes[1].name. */
export function pathText(path: Path): string {
  const spell = (step: string | number) =>
    typeof step === "number" ? `[${step}]` : IDENTIFIER.test(step) ? `.${step}` : `[${quote(step)}]`;
  return path.map(spell).join("").replace(/^\./, "");
}
