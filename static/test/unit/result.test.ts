import assert from "node:assert/strict";
import { test } from "node:test";
import { schedule } from "../../src/api/schedule";
import type { Change } from "../../src/api/types";
import { byOutcome } from "../../src/result/outcomes";
import { verdictOf } from "../../src/result/verdict";
import { causeWith, planWith } from "./support";

const unchanged: Change = {
  address: "a.b",
  type: "a",
  name: "b",
  change: { actions: ["no-op"], before: {}, after: {} },
};

test("an error outweighs findings, and those outweigh what is not predicted", () => {
  const clean = planWith({ resource_changes: [unchanged] });
  const incomplete = { ...clean, unpredicted: [{ address: "c.d", reason: "unknown" }] };
  const found = { ...incomplete, causes: [causeWith({})] };
  const failing = planWith({ ...found, diagnostics: [{ severity: "error", summary: "Bad" }] });
  assert.deepEqual(
    [clean, incomplete, found, failing].map((plan) => verdictOf(plan).outcome),
    ["clean", "incomplete", "findings", "error"],
  );
  assert.equal(verdictOf(found).detail, "a.b · 1 item not predicted");
});

test("a configuration with nothing to predict does not read as clean", () => {
  assert.equal(verdictOf(planWith({})).outcome, "incomplete");
});

test("the verdict names data loss, and counts the other findings", () => {
  const causes = [causeWith({ loses_data: true, addresses: ["a", "b", "c"] }), causeWith({})];
  assert.deepEqual(verdictOf(planWith({ causes })), {
    outcome: "findings",
    title: "Data loss: Planned for ever",
    detail: "a, b and 1 more · 1 more finding",
  });
});

test("releases are summed up by outcome", () => {
  const groups = byOutcome([
    { version: "1", outcome: "findings", verdict: "Replaced" },
    { version: "2", outcome: "error", verdict: "Unsupported block type" },
    { version: "3", outcome: "findings", verdict: "Updated" },
    { version: "4", outcome: "findings", verdict: "Updated" },
    { version: "5", outcome: "findings", verdict: "Updated" },
    { version: "6", outcome: "clean" },
  ]);
  assert.deepEqual(
    groups.map(({ title, spans }) => `${title} ${spans}`),
    ["Findings 1, 3–5", "Unsupported block type 2", "Clean 6"],
  );
});

test("a cancelled task reports nothing, even if it ignores its signal", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const heard: string[] = [];
  const start = (name: string) =>
    schedule(
      0,
      () => Promise.resolve(name),
      (answer) => heard.push(answer),
      (problem) => heard.push(problem),
    );
  const cancel = start("old");
  start("new");
  t.mock.timers.tick(0);
  cancel();
  await new Promise(setImmediate);
  assert.deepEqual(heard, ["new"]);
});
