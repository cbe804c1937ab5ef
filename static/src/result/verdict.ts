import type { Change, Finding, Outcome, Plan } from "../api/types";
import { count, listed } from "../words";

export interface Verdict {
  outcome: Outcome;
  title: string;
  detail: string;
}

export function failed(plan: Plan): boolean {
  return plan.diagnostics.some(({ severity }) => severity === "error");
}

export function headline(finding: Finding): string {
  return finding.loses_data ? `Data loss: ${finding.verdict}` : finding.verdict;
}

/** Sums a plan up. As in the command's exit status, only a whole and successful plan reads as clean. */
export function verdictOf(plan: Plan): Verdict {
  const errors = plan.diagnostics.filter(({ severity }) => severity === "error");
  if (errors[0]) {
    const where = errors[0].address ? ` in ${errors[0].address}` : "";
    const others = errors.length > 1 ? ` · ${count(errors.length - 1, "more error")}` : "";
    return { outcome: "error", title: errors[0].summary, detail: `Error${where}${others}` };
  }
  const gaps = plan.unpredicted.length > 0 ? `${count(plan.unpredicted.length, "item")} not predicted` : "";
  const { causes } = plan;
  if (causes[0]) {
    const others = causes.length > 1 ? ` · ${count(causes.length - 1, "more finding")}` : "";
    const detail = listed(causes[0].addresses, 2) + others;
    return { outcome: "findings", title: headline(causes[0]), detail: gaps ? `${detail} · ${gaps}` : detail };
  }
  if (gaps) return { outcome: "incomplete", title: "No findings in what could be predicted", detail: gaps };

  const changes = plan.resource_changes;
  if (changes.length === 0) {
    return { outcome: "incomplete", title: "No Kubernetes resources", detail: "There is nothing to predict." };
  }
  if (plan.ignored_findings.length > 0) {
    return { outcome: "clean", title: "No findings but those ignored", detail: totals(changes) };
  }
  if (changes.some(({ diff }) => diff)) {
    return { outcome: "clean", title: "Applies cleanly, as planned", detail: totals(changes) };
  }
  // Someone who does see changes has most likely other versions.
  const assumed = plan.versions
    ? ` on provider ${plan.versions.provider} and Kubernetes ${plan.versions.kubernetes}`
    : "";
  return { outcome: "clean", title: "No changes after apply", detail: count(changes.length, "resource") + assumed };
}

/** Returns the last line of Terraform's plan. */
export function totals(changes: readonly Change[]): string {
  const having = (action: string) => changes.filter(({ change }) => change.actions.includes(action)).length;
  const imports = changes.filter(({ change }) => change.importing).length;
  const importing = imports > 0 ? `${imports} to import, ` : "";
  return `Plan: ${importing}${having("create")} to add, ${having("update")} to change, ${having("delete")} to destroy.`;
}

/** Reports whether a resource is refused, as opposed to an input that cannot be read. */
export function refused(plan: Plan): boolean {
  return plan.diagnostics.some(({ severity, address }) => severity === "error" && address);
}
