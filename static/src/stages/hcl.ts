// Lays a state out as `terraform state show` does.
import { isObject, members } from "../api/json";
import type { Json, JsonObject, Path } from "../api/types";
import { IDENTIFIER, indent, type Line, quote, type Token } from "./line";

const STEP = 4;
const WIDEST_ALIGNED_NAME = 40;

/** Texts that stand for a value, and are not strings. */
const STAND_INS = ["(sensitive value)"];

/** The attributes that hold any value. Elsewhere, a list of objects is a nested block. */
const DYNAMIC = ["manifest", "object"];

export function isBlock(attribute: Path, value: Json): value is (JsonObject | null)[] {
  const isDynamic = DYNAMIC.includes(String(attribute[0]));
  return !isDynamic && Array.isArray(value) && value.length > 0 && value.every((v) => v === null || isObject(v));
}

/** Returns the attributes of a block, and then its blocks. Those that are null or empty are left out. */
export function bodyLines(body: JsonObject, at: Path, column: number): Line[] {
  const set = members(body).filter(([, value]) => !isEmpty(value));
  const attributes = set.filter(([name, value]) => !isBlock([...at, name], value));
  const blocks = set.flatMap(([name, value]) =>
    isBlock([...at, name], value) ? value.flatMap((item, i) => blockLines(item, [...at, name, i], column)) : [],
  );
  return [...memberLines(attributes, at, column, bareName), ...blocks];
}

/** Returns one nested block. Its attribute ends with its name and its index. */
export function blockLines(body: JsonObject | null, attribute: Path, column: number): Line[] {
  const head: Token[] = [indent(column), [String(attribute.at(-2)), "block"], [" ", "plain"]];
  return enclose(head, "{}", bodyLines(body ?? {}, attribute, column + STEP), attribute, column);
}

export function memberLines(all: [string, Json][], at: Path, column: number, spell: (name: string) => string): Line[] {
  const width = all.reduce((widest, [name]) => Math.max(widest, Math.min(spell(name).length, WIDEST_ALIGNED_NAME)), 0);
  return all.flatMap(([name, value]) => {
    const head: Token[] = [indent(column), [spell(name).padEnd(width), "key"], [" = ", "plain"]];
    return valueLines(head, value, [...at, name], column);
  });
}

export function bareName(name: string): string {
  return IDENTIFIER.test(name) ? name : quote(name);
}

function valueLines(head: Token[], value: Json, attribute: Path, column: number): Line[] {
  if (isObject(value)) {
    const isDynamic = DYNAMIC.includes(String(attribute[0]));
    const set = members(value).filter(([, member]) => member !== null);
    return enclose(
      head,
      "{}",
      memberLines(set, attribute, column + STEP, isDynamic ? bareName : quote),
      attribute,
      column,
    );
  }
  if (Array.isArray(value)) {
    const items = value.flatMap((item, i) => {
      const lines = valueLines([indent(column + STEP)], item, [...attribute, i], column + STEP);
      lines.at(-1)?.tokens.push([",", "plain"]);
      return lines;
    });
    return enclose(head, "[]", items, attribute, column);
  }
  const isString = typeof value === "string" && !STAND_INS.includes(value);
  return [{ attribute, tokens: [...head, isString ? [quote(value), "string"] : [String(value), "literal"]] }];
}

function enclose(head: Token[], brackets: "{}" | "[]", content: Line[], attribute: Path, column: number): Line[] {
  if (content.length === 0) return [{ attribute, tokens: [...head, [brackets, "plain"]] }];
  const opening: Line = { attribute, tokens: [...head, [brackets.charAt(0), "plain"]] };
  return [opening, ...content, { tokens: [indent(column), [brackets.charAt(1), "plain"]] }];
}

function isEmpty(value: Json): boolean {
  return value === null || value === "" || (typeof value === "object" && Object.keys(value).length === 0);
}
