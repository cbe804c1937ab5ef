import type { Finding } from "../api/types";

/** A finding, and every instance that has it. */
export interface Cause {
  /** The same for the same cause in any plan of one workspace. */
  key: string;
  finding: Finding;
  addresses: string[];
}

/** Merges the findings that share a cause, as the command's report does, and puts data loss first. */
export function causesOf(findings: readonly Finding[]): Cause[] {
  const causes = new Map<string, Cause>();
  for (const finding of findings) {
    const key = JSON.stringify([finding.kind, finding.rule, finding.range ?? finding.message, finding.loses_data]);
    const cause = causes.get(key) ?? { key, finding, addresses: [] };
    if (cause.addresses.at(-1) !== finding.address) cause.addresses.push(finding.address);
    causes.set(key, cause);
  }
  return [...causes.values()].sort((a, b) => Number(!a.finding.loses_data) - Number(!b.finding.loses_data));
}

export function headline(finding: Finding): string {
  return finding.loses_data ? `Data loss: ${finding.verdict}` : finding.verdict;
}
