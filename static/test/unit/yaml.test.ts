import assert from "node:assert/strict";
import { test } from "node:test";
import { parse } from "yaml";
import type { Json, JsonObject } from "../../src/api/types";
import { pathText, textOf } from "../../src/stages/line";
import { yamlLines } from "../../src/stages/yaml";
import { seeded } from "./support";

const yamlOf = (object: JsonObject) =>
  yamlLines(object)
    .map((line) => `${textOf(line)}\n`)
    .join("");

test("each line knows its field", () => {
  const lines = yamlLines({ spec: { ports: [{ name: "web", port: 80 }], empty: {} }, data: { "a.conf": "x\ny\n" } });
  assert.deepEqual(
    lines.map((line) => [textOf(line), pathText(line.field)]),
    [
      ["data:", "data"],
      ["  a.conf: |", 'data["a.conf"]'],
      ["    x", 'data["a.conf"]'],
      ["    y", 'data["a.conf"]'],
      ["spec:", "spec"],
      ["  empty: {}", "spec.empty"],
      ["  ports:", "spec.ports"],
      ["  - name: web", "spec.ports[0].name"],
      ["    port: 80", "spec.ports[0].port"],
    ],
  );
});

test("any object reads back the same in YAML 1.1 and 1.2", () => {
  const pieces = [
    ...[
      "a",
      "no",
      "On",
      "null",
      "~",
      "1",
      "0x1F",
      "1e3",
      "e3",
      "500m",
      "2Gi",
      "12:30",
      "2001-01-01",
      ".inf",
      "0b1",
      "_",
    ],
    ...[
      " ",
      "\n",
      "\t",
      "\r",
      ":",
      ": ",
      " #",
      "-",
      "--",
      "---",
      "...",
      "'",
      '"',
      "\\",
      "*",
      "&",
      "!",
      "|",
      "?",
      "[",
      ",",
    ],
    ...["=", "/", "é", "🙂", "\u0000", "\u0085", "\u00a0", "\u2028", "\ufeff", "k".repeat(600)],
  ];
  const random = seeded(7);
  const some = <T>(make: () => T) => Array.from({ length: random(4) }, make);
  const text = () => some(() => pieces[random(pieces.length)]).join("");
  const object = (depth: number): JsonObject => Object.fromEntries(some(() => [text(), value(depth + 1)]));
  const value = (depth: number): Json => {
    const kind = random(depth < 4 ? 8 : 4);
    if (kind < 3) return text();
    if (kind === 3) return [null, true, -3, 0.5][random(4)] ?? null;
    return kind < 6 ? object(depth) : some(() => value(depth + 1));
  };
  for (let i = 0; i < 1500; i++) {
    const wanted = object(0);
    const yaml = yamlOf(wanted);
    assert.equal(yaml.split("\n").length - 1, yamlLines(wanted).length, yaml);
    for (const version of ["1.1", "1.2"] as const) assert.deepEqual(parse(yaml, { version }), wanted, yaml);
  }
});
