import type { PlanRequest } from "../api/types";

/** Texts by file name. A name has forward slashes, and a text has LF line endings, as in the editor. */
export type Files = ReadonlyMap<string, string>;

export type Side = "before" | "after";

/** Everything that decides a result. An empty version leaves the choice to the server. */
export interface Workspace {
  readonly files: Files;
  /** What was applied before. It is set in before/after mode only. */
  readonly priorFiles: Files | undefined;
  /** The root module's folder, or "" for the top. */
  readonly root: string;
  readonly providerVersion: string;
  readonly priorProviderVersion: string;
  readonly kubernetesVersion: string;
  readonly showSensitive: boolean;
}

/** The file whose objects exist before Terraform runs. */
export const CLUSTER_FILE = "cluster.yaml";

/** The most that one side may hold. */
export const MOST_FILES = 500;
export const MOST_BYTES = 2 << 20;

export function blankWorkspace(): Workspace {
  return fromRequest({ files: { "main.tf": "" } });
}

export function isBlank({ files, priorFiles }: Workspace): boolean {
  return [...files.values(), ...(priorFiles?.values() ?? [])].every((text) => text.trim() === "");
}

export function filesOn(workspace: Workspace, side: Side): Files {
  return (side === "before" ? workspace.priorFiles : undefined) ?? workspace.files;
}

export function withFiles(workspace: Workspace, side: Side, files: Files): Workspace {
  return side === "before" && workspace.priorFiles ? { ...workspace, priorFiles: files } : { ...workspace, files };
}

export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

export function fromRequest(request: PlanRequest): Workspace {
  const read = (files: Record<string, string>) =>
    new Map(Object.entries(files).map(([name, text]) => [name, withLineFeeds(text)]));
  const priorFiles = request.prior_files ?? (request.prior_provider_version ? request.files : undefined);
  return {
    files: read({ ...request.files, ...(request.cluster && { [CLUSTER_FILE]: request.cluster }) }),
    priorFiles: priorFiles && read(priorFiles),
    root: request.path ?? "",
    providerVersion: request.provider_version ?? "",
    priorProviderVersion: request.prior_provider_version ?? "",
    kubernetesVersion: request.kubernetes_version ?? "",
    showSensitive: request.show_sensitive ?? false,
  };
}

export function toRequest(workspace: Workspace): PlanRequest {
  const write = (files: Files) => Object.fromEntries([...files].filter(([name]) => name !== CLUSTER_FILE));
  const unlessEmpty = (text = "") => (text === "" ? undefined : text);
  return {
    files: write(workspace.files),
    prior_files: workspace.priorFiles && write(workspace.priorFiles),
    path: unlessEmpty(workspace.root),
    cluster: unlessEmpty(workspace.files.get(CLUSTER_FILE)),
    provider_version: unlessEmpty(workspace.providerVersion),
    prior_provider_version: workspace.priorFiles && unlessEmpty(workspace.priorProviderVersion),
    kubernetes_version: unlessEmpty(workspace.kubernetesVersion),
    show_sensitive: workspace.showSensitive || undefined,
  };
}
