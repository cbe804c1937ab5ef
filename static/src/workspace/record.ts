// A workspace as JSON, for share links and drafts. Links live for ever in bug
// reports, so version 1 of this form may gain optional keys but never change.
import { isObject } from "../api/json";
import { fromRequest, MOST_FILES, type Workspace } from "./workspace";

export function toRecord(workspace: Workspace): object {
  const record = {
    files: Object.fromEntries(workspace.files),
    prior_files: workspace.priorFiles && Object.fromEntries(workspace.priorFiles),
    path: workspace.root,
    provider_version: workspace.providerVersion,
    prior_provider_version: workspace.priorFiles && workspace.priorProviderVersion,
    kubernetes_version: workspace.kubernetesVersion,
    show_sensitive: workspace.showSensitive,
  };
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value));
}

/** Returns undefined if the record is malformed. */
export function fromRecord(record: unknown): Workspace | undefined {
  if (!isObject(record)) return undefined;
  const { files, prior_files, path, provider_version, prior_provider_version, kubernetes_version } = record;
  const wellFormed =
    isFiles(files) &&
    (prior_files === undefined || isFiles(prior_files)) &&
    isOptionalText(path) &&
    isOptionalText(provider_version) &&
    isOptionalText(prior_provider_version) &&
    isOptionalText(kubernetes_version);
  if (!wellFormed) return undefined;
  const show_sensitive = record.show_sensitive === true;
  const versions = { provider_version, prior_provider_version, kubernetes_version };
  return fromRequest({ files, prior_files, path, show_sensitive, ...versions });
}

function isFiles(value: unknown): value is Record<string, string> {
  const texts = isObject(value) ? Object.values(value) : [];
  return texts.length > 0 && texts.length <= MOST_FILES && texts.every((text) => typeof text === "string");
}

function isOptionalText(value: unknown): value is string | undefined {
  return value === undefined || typeof value === "string";
}
