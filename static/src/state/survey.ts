import { computed, effect, signal } from "@preact/signals";
import { api } from "../api/client";
import { schedule } from "../api/schedule";
import type { Release } from "../api/types";
import { toRequest, type Workspace } from "../workspace/workspace";
import { currentAnswer } from "./prediction";
import { type Session, session, workspace } from "./session";

const IDLE_MS = 400;

/** Above this many instances, the releases are compared only on request: that is a plan for each. */
const MOST_INSTANCES_UNASKED = 40;

interface Surveyed {
  session: Session;
  workspace: Workspace;
  releases: Release[];
  problem?: string;
}

const surveyed = signal<Surveyed | undefined>(undefined);
const requested = signal<Workspace | undefined>(undefined);

/** The newest comparison of releases, which may be for an earlier input. */
export const survey = computed(() => (surveyed.value?.session === session.value ? surveyed.value : undefined));

export const surveyIsCurrent = computed(
  () => survey.value !== undefined && covers(survey.value.workspace, workspace.value),
);

export const surveyNeedsRequest = computed(
  () =>
    !surveyIsCurrent.value &&
    requested.value !== workspace.value &&
    (currentAnswer.value?.plan.resource_changes.length ?? 0) > MOST_INSTANCES_UNASKED,
);

export function requestSurvey(): void {
  requested.value = workspace.value;
  surveyed.value = undefined;
}

export function startSurveying(): void {
  effect(() => {
    const answer = currentAnswer.value;
    if (!answer?.plan.versions?.provider || surveyIsCurrent.value || surveyNeedsRequest.value) return;
    const input = { session: answer.session, workspace: answer.workspace };
    return schedule(
      survey.peek() ? IDLE_MS : 0,
      (signal) => api.releases(toRequest(answer.workspace), signal),
      ({ releases = [], diagnostics }) => {
        surveyed.value = {
          ...input,
          releases,
          problem: releases.length > 0 ? undefined : diagnostics?.map(({ summary, detail }) => detail ?? summary)[0],
        };
      },
      (problem) => (surveyed.value = { ...input, releases: [], problem }),
    );
  });
}

/** Reports whether two workspaces differ in nothing that a survey depends on. Picking a release is no such thing. */
function covers(a: Workspace, b: Workspace): boolean {
  const inputs = ["files", "priorFiles", "root", "priorProviderVersion", "kubernetesVersion"] as const;
  return inputs.every((input) => a[input] === b[input]);
}
