// Lays an object out as kubectl does. No YAML library tells which field is on which line.
import { isObject, members } from "../api/json";
import type { Json, JsonObject, Path } from "../api/types";
import { CONTROLS, indent, type Line, quote, type Token } from "./line";

export type FieldLine = Line & { field: Path };

/** YAML limits a key that has no "? " before it to 1,024 characters. */
const LONGEST_IMPLICIT_KEY = 1000;

export function yamlLines(object: JsonObject): FieldLine[] {
  const lines: FieldLine[] = [];

  /** Writes a value whose first line starts with lead, and whose other lines start at column. */
  function write(value: Json, field: Path, lead: string, column: number): void {
    const leadOf = (i: number) => (i === 0 ? lead : " ".repeat(column));
    if (!isFilled(value)) {
      writeLeaf(value, field, [[lead, "plain"]], column);
    } else if (Array.isArray(value)) {
      value.forEach((item, i) => write(item, [...field, i], `${leadOf(i)}- `, column + 2));
    } else {
      members(value).forEach(([key, member], i) =>
        writeMember(inline(key), member, [...field, key], leadOf(i), column),
      );
    }
  }

  function writeMember(key: string, value: Json, field: Path, lead: string, column: number): void {
    let head: Token[] = [
      [lead, "plain"],
      [key, "key"],
    ];
    if (key.length > LONGEST_IMPLICIT_KEY) {
      lines.push({
        field,
        tokens: [
          [`${lead}? `, "plain"],
          [key, "key"],
        ],
      });
      head = [indent(column)];
    }
    if (isFilled(value)) {
      lines.push({ field, tokens: [...head, [":", "plain"]] });
      const inner = Array.isArray(value) ? column : column + 2;
      write(value, field, " ".repeat(inner), inner);
    } else {
      writeLeaf(value, field, [...head, [": ", "plain"]], column + 2);
    }
  }

  function writeLeaf(value: Json, field: Path, head: Token[], column: number): void {
    if (typeof value !== "string" || !fitsLiteralBlock(value)) {
      lines.push({ field, tokens: [...head, scalar(value)] });
      return;
    }
    lines.push({ field, tokens: [...head, [value.endsWith("\n") ? "|" : "|-", "plain"]] });
    for (const text of value.replace(/\n$/, "").split("\n")) {
      lines.push({ field, tokens: text === "" ? [] : [indent(column), [text, "string"]] });
    }
  }

  write(object, [], "", 0);
  return lines;
}

function isFilled(value: Json): value is Json[] | JsonObject {
  return typeof value === "object" && value !== null && Object.keys(value).length > 0;
}

function scalar(value: Json): Token {
  if (typeof value === "string") return [inline(value), "string"];
  if (Array.isArray(value)) return ["[]", "plain"];
  return isObject(value) ? ["{}", "plain"] : [String(value), "literal"];
}

/** Quotes text unless YAML 1.1 and 1.2 both read it as that string. It errs on the side of quotes. */
function inline(text: string): string {
  const isPlain =
    /^([a-z/]|--[a-z]|\d.*[GKMikms/])/i.test(text) &&
    !/[^\w ./:=@+()[\]$,-]|: |[: ]$/.test(text) &&
    !/^(y|n|yes|no|on|off|true|false|null|e[-+]?\d+)$/i.test(text);
  return isPlain ? text : quote(text);
}

/** Reports whether text has several lines, and needs no escape and no indicator for its indent or its last lines. */
function fitsLiteralBlock(text: string): boolean {
  const body = text.replace(/\n$/, "");
  return text.includes("\n") && body !== "" && body === body.trim() && body.replace(/[\n\t]/g, "").search(CONTROLS) < 0;
}
