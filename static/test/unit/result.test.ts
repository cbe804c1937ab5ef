import assert from "node:assert/strict";
import { test } from "node:test";
import { schedule } from "../../src/api/schedule";
import type { Change } from "../../src/api/types";
import { runsOf, spanOf } from "../../src/result/runs";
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

test("neighbouring releases that fare alike form a run", () => {
  const runs = runsOf([
    { version: "1", outcome: "findings", verdict: "Replaced" },
    { version: "2", outcome: "findings", verdict: "Updated" },
    { version: "3", outcome: "clean" },
    { version: "4", outcome: "clean" },
  ]);
  assert.deepEqual(
    runs.map((run) => `${spanOf(run)} ${run.verdict}`),
    ["1 Replaced", "2 Updated", "3–4 Clean"],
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
