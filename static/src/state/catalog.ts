import { signal } from "@preact/signals";
import { api } from "../api/client";
import type { Example, Schema, Versions } from "../api/types";

export const versions = signal<Versions>({ provider: [], kubernetes: [] });
export const examples = signal<Example[]>([]);

/** Fetches the versions and the examples, unless that is done. If it fails, so does the plan, which says why. */
export async function loadCatalog(): Promise<void> {
  if (examples.peek().length > 0) return;
  try {
    [versions.value, examples.value] = await Promise.all([api.versions(), api.examples()]);
  } catch {
    // The next plan that gets an answer tries again.
  }
}

const schemas = new Map<string, Promise<Schema | undefined>>();

export function schemaOf(version: string): Promise<Schema | undefined> {
  let schema = schemas.get(version);
  if (!schema) {
    schema = api.schema(version).catch(() => void schemas.delete(version));
    schemas.set(version, schema);
  }
  return schema;
}
