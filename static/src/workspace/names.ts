import { CLUSTER_FILE, type Files, type Side } from "./workspace";

export function folderOf(name: string): string {
  return name.slice(0, Math.max(0, name.lastIndexOf("/")));
}

export function baseOf(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1);
}

export function isConfiguration(name: string): boolean {
  return isNativeConfiguration(name.replace(/\.json$/, ""));
}

export function isNativeConfiguration(name: string): boolean {
  return /\.(tf|tofu)$/.test(name);
}

/** Returns the workspace's name for a file that the server names relative to the root module. */
export function resolveName(root: string, filename: string): string {
  if (filename === CLUSTER_FILE) return filename;
  const steps: string[] = [];
  for (const step of `${root}/${filename}`.split("/")) {
    if (step === "..") steps.pop();
    else if (step !== "" && step !== ".") steps.push(step);
  }
  return steps.join("/");
}

/** Returns the folders that could be the root module, the likeliest first. */
export function moduleFolders(files: Files): string[] {
  const rank = (folder: string) => (folder === "" ? 0 : /(^|\/)modules\//.test(folder) ? 2 : 1);
  const folders = new Set([...files.keys()].filter(isConfiguration).map(folderOf));
  return [...folders].sort((a, b) => rank(a) - rank(b) || a.localeCompare(b, "en"));
}

/** Returns the file to show first: the one that declares the most Kubernetes resources. */
export function leadingFile(files: Files): string {
  const weight = ([name, text]: [string, string]) =>
    isConfiguration(name) ? text.split('resource "kubernetes_').length : 0;
  return [...files].sort((a, b) => weight(b) - weight(a))[0]?.[0] ?? "";
}

/** Says what is wrong with the name for a new file, if anything. */
export function nameProblem(name: string, others: readonly string[]): string | undefined {
  if (name.split("/").some((step) => ["", ".", ".."].includes(step)) || /[\\\p{Cc}]/u.test(name)) {
    return "Use a relative name with forward slashes, such as modules/app/main.tf.";
  }
  const clash = others.find((other) => other === name || other.startsWith(`${name}/`) || name.startsWith(`${other}/`));
  return clash === undefined ? undefined : `${clash} exists already.`;
}

/** Explains how a file is used, where that is not plain from its name. */
export function roleOf(name: string, side: Side): string | undefined {
  if (name === CLUSTER_FILE && side === "before") return "Not used: the cluster’s objects come from the After side.";
  if (name === CLUSTER_FILE) return "These objects exist in the cluster before Terraform runs.";
  if (/\.tfvars(\.json)?$/.test(name) && !/(^terraform|\.auto)\.tfvars(\.json)?$/.test(baseOf(name))) {
    return "Not loaded: name this file terraform.tfvars, or end its name with .auto.tfvars.";
  }
  if (/\.ya?ml$/.test(name)) {
    return `Read only by file() and its kin. Objects that exist already go in ${CLUSTER_FILE}.`;
  }
  return undefined;
}
