import { baseOf, isConfiguration } from "./names";
import { type Files, MOST_BYTES, MOST_FILES, withLineFeeds } from "./workspace";

/** A file from the user's disk, named from the folder that was picked or dropped. */
export interface Picked {
  name: string;
  content: Blob;
}

export interface Upload {
  files: Files;
  /** Names with the reason, such as "logo.png (not text)". */
  skipped: string[];
  /** Set if one folder was given. Its own name is not part of the files' names. */
  isFolder: boolean;
}

/** Files cannot be taken. The message is for the user. */
export class UploadError extends Error {}

const LOCK_FILE = ".terraform.lock.hcl";

/** Reports whether a file or a folder holds no configuration, or holds secrets, by its name alone. */
export function isIgnored(base: string): boolean {
  return (base.startsWith(".") && base !== LOCK_FILE && !base.includes(".tfvars")) || base === "node_modules";
}

export async function readUpload(picked: readonly Picked[]): Promise<Upload> {
  const folder = sharedFolder(picked);
  const skipped = new Set<string>();
  const wanted: Picked[] = [];
  for (const { name: fullName, content } of picked) {
    const name = fullName.slice(folder.length);
    const excuse = excuseFor(name, content.size);
    if (excuse) skipped.add(excuse);
    else wanted.push({ name, content });
  }
  if (wanted.length > MOST_FILES) throw tooMuch();

  const files = new Map<string, string>();
  let size = 0;
  for (const { name, content } of wanted.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const text = decode(await content.arrayBuffer());
    if (text === undefined) {
      if (isConfiguration(name) || name.endsWith(".tfvars")) {
        throw new UploadError(`${name} is not UTF-8 text, which Terraform requires. Save it as UTF-8 and try again.`);
      }
      skipped.add(`${name} (not UTF-8 text)`);
    } else {
      files.set(name, text);
      size += content.size;
      if (size > MOST_BYTES) throw tooMuch();
    }
  }
  return { files, skipped: [...skipped], isFolder: folder !== "" };
}

export function tooMuch(): UploadError {
  return new UploadError(
    `That is more than the playground takes: ${MOST_FILES} files and ${MOST_BYTES >> 20} MiB. ` +
      "Open one module's folder, or run tfkube plan on the whole.",
  );
}

function sharedFolder(picked: readonly Picked[]): string {
  const [folder = ""] = /^[^/]+\//.exec(picked[0]?.name ?? "") ?? [];
  return picked.every(({ name }) => name.startsWith(folder)) ? folder : "";
}

function excuseFor(name: string, size: number): string | undefined {
  const steps = name.split("/");
  const ignored = steps.findIndex(isIgnored);
  if (ignored >= 0) return steps.slice(0, ignored + 1).join("/");
  if (/\.tfstate(\.[\w.]+)?$/.test(baseOf(name))) return `${name} (state holds secrets)`;
  // A configuration file is never left out: the rest would give a wrong answer.
  return size > MOST_BYTES && !isConfiguration(name) ? `${name} (too large)` : undefined;
}

function decode(bytes: ArrayBuffer): string | undefined {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return text.includes("\0") ? undefined : withLineFeeds(text);
  } catch {
    return undefined;
  }
}
