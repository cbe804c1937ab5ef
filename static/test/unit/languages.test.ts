import assert from "node:assert/strict";
import { test } from "node:test";
import { hcl } from "../../src/editor/languages";

const nested = (depth: number) => `a = ${"[".repeat(depth)}${"]".repeat(depth)}\n`;

test("text that the server accepts has a syntax tree", () => {
  assert.equal(hcl.parser.parse(nested(100).repeat(50)).resolveInner(4, 1).parent?.name, "Tuple");
});

test("text that would overflow the stack has none", () => {
  for (const text of [nested(2000), nested(50_000), `a = ${"!".repeat(5000)}true\n`, "b {\n".repeat(5000)]) {
    const tree = hcl.parser.parse(text);
    assert.equal(tree.children.length, 0);
    assert.equal(tree.length, text.length);
  }
});
