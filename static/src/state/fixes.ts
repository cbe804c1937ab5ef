import { computed, effect, signal } from "@preact/signals";
import { api } from "../api/client";
import { schedule } from "../api/schedule";
import type { Fix, Plan } from "../api/types";
import { refused } from "../result/verdict";
import { withFix } from "../workspace/fix";
import { toRequest } from "../workspace/workspace";
import { reveal } from "./pointing";
import { type Answer, currentAnswer } from "./prediction";
import { edit, workspace } from "./session";

const IDLE_MS = 120;

const found = signal<{ answer: Answer; plan: Plan } | undefined>(undefined);

/** The present plan again, with the fixes that the server has proven. It is undefined while they are sought. */
export const planWithFixes = computed(() =>
  found.value?.answer === currentAnswer.value ? found.value?.plan : undefined,
);

/** Looks for fixes in a request of its own, because proving them takes longer than a plan. */
export function startSeekingFixes(): void {
  effect(() => {
    const answer = currentAnswer.value;
    if (!answer || !mayHaveFixes(answer.plan)) return;
    return schedule(
      IDLE_MS,
      (signal) => api.planWithFixes(toRequest(answer.workspace), signal),
      (plan) => (found.value = { answer, plan }),
      () => (found.value = { answer, plan: answer.plan }),
    );
  });
}

function mayHaveFixes(plan: Plan): boolean {
  return plan.findings.length > 0 || refused(plan);
}

export function applyFix(fix: Fix): void {
  const [first] = fix.edits ?? [];
  edit(withFix(workspace.value, fix), `Fix applied. ${fix.description}`);
  if (first) reveal(first.range, "after");
}
