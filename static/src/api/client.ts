import { isObject, parseJson } from "./json";
import type { Example, Plan, PlanRequest, Schema, Survey, Versions } from "./types";

/** The server gave no answer about the input. Asking again may help. */
export class Unavailable extends Error {}

/** The statuses that judge the input, and whose body has diagnostics. */
const REFUSALS = [400, 413, 422];

async function call(endpoint: string, init?: RequestInit): Promise<unknown> {
  let response: Response, body: unknown;
  try {
    // The address is relative, so that a proxy may serve the page under a prefix.
    response = await fetch(`api/v1/${endpoint}`, init);
    const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
    body = isJson ? parseJson(await response.text()) : undefined;
  } catch (cause) {
    throw new Unavailable("The server cannot be reached.", { cause });
  }
  if (body !== undefined && response.ok) return body;
  const [first] = isObject(body) ? ((body as Partial<Plan>).diagnostics ?? []) : [];
  if (first && REFUSALS.includes(response.status)) return body;
  throw new Unavailable(first?.detail ?? first?.summary ?? `The server answered with status ${response.status}.`);
}

function post(endpoint: string, request: PlanRequest, signal: AbortSignal, options = {}): Promise<unknown> {
  const body = JSON.stringify({ ...request, ...options, fragment: true });
  return call(endpoint, { method: "POST", headers: { "Content-Type": "application/json" }, body, signal });
}

function asPlan(answer: unknown): Plan {
  const findings = { findings: [], ignored_findings: [], causes: [] };
  return {
    resources: [],
    resource_changes: [],
    unpredicted: [],
    diagnostics: [],
    ...findings,
    ...(answer as Partial<Plan>),
  };
}

export const api = {
  plan: (request: PlanRequest, signal: AbortSignal) =>
    post("plan", request, signal, { provenance: true, fixes: false }).then(asPlan),
  planWithFixes: (request: PlanRequest, signal: AbortSignal) =>
    post("plan", request, signal, { provenance: true, fixes: true }).then(asPlan),
  convert: (request: PlanRequest, signal: AbortSignal) =>
    post("convert", request, signal, { provenance: true }).then(asPlan),
  releases: (request: PlanRequest, signal: AbortSignal) => post("releases", request, signal) as Promise<Survey>,
  schema: (version: string) => call(`schema?provider_version=${encodeURIComponent(version)}`) as Promise<Schema>,
  versions: () => call("versions") as Promise<Versions>,
  examples: () => call("examples") as Promise<Example[]>,
};
