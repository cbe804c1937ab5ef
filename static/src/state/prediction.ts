import { batch, computed, effect, signal } from "@preact/signals";
import { api } from "../api/client";
import { schedule } from "../api/schedule";
import type { Plan } from "../api/types";
import { failed, refused } from "../result/verdict";
import { isBlank, toRequest, type Workspace } from "../workspace/workspace";
import { loadCatalog } from "./catalog";
import { type Session, session, workspace } from "./session";

/** A plan, and the input that it answers. */
export interface Answer {
  session: Session;
  workspace: Workspace;
  plan: Plan;
}

const latest = signal<Answer | undefined>(undefined);
const latestWithObjects = signal<Answer | undefined>(undefined);
const attempt = signal(0);

/** Why the server gave no answer for the present input. */
export const outage = signal<string | undefined>(undefined);

const ofThisSession = (answer: Answer | undefined) => (answer?.session === session.value ? answer : undefined);

/** The newest answer, which may be for an earlier input while the next is on its way. */
export const answer = computed(() => ofThisSession(latest.value));

/** The answer for exactly the present input. Only its positions may be used on the files. */
export const currentAnswer = computed(() => (answer.value?.workspace === workspace.value ? answer.value : undefined));

/** The answer that the stages show. They outlast the errors of half-typed text. */
export const stagedAnswer = computed(() => ofThisSession(latestWithObjects.value) ?? answer.value);

/** The versions in use: those picked, or else those that the server chose. */
export const usedVersions = computed(() => {
  const picked = workspace.value;
  // Text that does not parse says nothing about its provider.
  const chosen = [answer.value, stagedAnswer.value].map((each) => each?.plan.versions).find((each) => each?.provider);
  const firstSet = (...choices: (string | undefined)[]) => choices.find(Boolean) ?? "";
  const providerVersion = firstSet(picked.providerVersion, chosen?.provider);
  return {
    providerVersion,
    priorProviderVersion: firstSet(picked.priorProviderVersion, chosen?.prior_provider, providerVersion),
    kubernetesVersion: firstSet(picked.kubernetesVersion, chosen?.kubernetes),
  };
});

export function retry(): void {
  attempt.value++;
}

const SHORTEST_DELAY_MS = 25;
const LONGEST_DELAY_MS = 600;

/** Plans the workspace whenever it changes. */
export function startPredicting(): void {
  // An input that is slow to plan waits for a longer pause in the typing.
  let delay = SHORTEST_DELAY_MS;
  effect(() => {
    const input = { session: session.value, workspace: workspace.value, attempt: attempt.value };
    if (isBlank(input.workspace)) {
      latest.value = latestWithObjects.value = outage.value = undefined;
      return;
    }
    const timed = async (signal: AbortSignal) => {
      const start = performance.now();
      const plan = await predict(input.workspace, signal);
      delay = Math.min(Math.max(SHORTEST_DELAY_MS, (performance.now() - start) / 2), LONGEST_DELAY_MS);
      return plan;
    };
    const isFirst = latest.peek()?.session !== input.session;
    return schedule(
      isFirst ? 0 : delay,
      timed,
      (plan) => accept({ ...input, plan }),
      (message) => (outage.value = message),
    );
  });
}

async function predict(input: Workspace, signal: AbortSignal): Promise<Plan> {
  const request = toRequest(input);
  const plan = await api.plan(request, signal);
  if (!refused(plan) || plan.resources.length > 0) return plan;
  // The manifest that the server refuses is still worth seeing.
  return { ...plan, resources: (await api.convert(request, signal)).resources };
}

function accept(next: Answer): void {
  batch(() => {
    latest.value = next;
    outage.value = undefined;
    if (!failed(next.plan) || next.plan.resources.length > 0) latestWithObjects.value = next;
  });
  void loadCatalog();
}
