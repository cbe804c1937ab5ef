import type { Outcome, Release } from "../api/types";

/** Neighbouring releases that fare alike. */
export interface Run {
  outcome: Outcome;
  verdict: string;
  versions: string[];
}

export const OUTCOME_NAMES: Record<Outcome, string> = {
  clean: "Clean",
  incomplete: "Incomplete",
  findings: "Findings",
  error: "Fails",
};

export function runsOf(releases: readonly Release[]): Run[] {
  const runs: Run[] = [];
  for (const { version, outcome, verdict = OUTCOME_NAMES[outcome] } of releases) {
    const last = runs.at(-1);
    if (last?.outcome === outcome && last.verdict === verdict) last.versions.push(version);
    else runs.push({ outcome, verdict, versions: [version] });
  }
  return runs;
}

export function spanOf({ versions }: Run): string {
  return [...new Set([versions[0], versions.at(-1)])].join("–");
}
