// The ways in which a workspace comes from outside: an example, a link, the user's files.
import { effect } from "@preact/signals";
import { messageOf } from "../api/schedule";
import type { Example } from "../api/types";
import { count, listed } from "../words";
import type { Draft } from "../workspace/drafts";
import { decodeLink } from "../workspace/link";
import { leadingFile, moduleFolders } from "../workspace/names";
import { type Picked, readUpload, tooMuch, type Upload } from "../workspace/upload";
import { blankWorkspace, fromRequest, isBlank, MOST_FILES, withFiles, type Workspace } from "../workspace/workspace";
import { complain, notice } from "./notice";
import { revealed } from "./pointing";
import { hasWork, save, unsaved } from "./saving";
import { begin, edit, files, type Session, session, show, side, workspace } from "./session";

/** Opens another workspace. If the one that it replaces is the user's own, a notice leads back to it. */
function open(next: Workspace, as: Session, text = ""): void {
  save();
  const left = { workspace: workspace.value, session: session.value };
  const action = hasWork() ? { label: "Go back", run: () => open(left.workspace, left.session) } : undefined;
  const isProblem = unsaved.value;
  const fate = isProblem
    ? "Your earlier work could not be saved: go back now, or lose it."
    : "Your earlier work is kept under Drafts.";
  begin(next, as);
  notice.value = { text: action ? `${text} ${fate}`.trim() : text, isProblem, action };
}

export function openBlank(): void {
  open(blankWorkspace(), { isOwn: false });
  revealed.value = { line: 1, focus: true };
}

export function openDraft(draft: Draft): void {
  const { id, savedAt } = session.value.draft ?? {};
  if (draft.id !== id || draft.savedAt !== savedAt) open(draft.workspace, { isOwn: true, draft });
}

export function openExample({ name, request }: Example): void {
  open(fromRequest(request), { example: name, isOwn: false });
}

/** Opens the link in the address bar, which stays there until the workspace changes. */
export async function openLink(): Promise<void> {
  const { hash } = location;
  if (hash === "") return;
  try {
    const linked = await decodeLink(hash.slice(1));
    if (location.hash !== hash) return;
    open(linked, { isOwn: false });
    const stop = effect(() => {
      if (workspace.value === linked) return;
      if (location.hash === hash) forgetLink();
      stop();
    });
  } catch (error) {
    forgetLink();
    complain(messageOf(error));
  }
}

function forgetLink(): void {
  history.replaceState(null, "", location.pathname + location.search);
}

export async function openFiles(picked: Promise<Picked[]> | Picked[]): Promise<void> {
  try {
    take(await readUpload(await picked));
  } catch (error) {
    complain(messageOf(error));
  }
}

/**
 * Files join the user's own work, and a folder starts a new workspace. In
 * before/after mode, a folder takes the place of the side that is shown.
 */
function take({ files: uploaded, skipped, isFolder }: Upload): void {
  const leftOut = skipped.length > 0 ? ` Left out: ${listed(skipped, 5)}.` : "";
  if (uploaded.size === 0) {
    complain(`There is no file to open.${leftOut}`);
    return;
  }
  const { isOwn, example } = session.value;
  const now = workspace.value;
  const hasConfiguration = moduleFolders(uploaded).length > 0;
  const isComparing = now.priorFiles !== undefined && (isOwn || example === undefined);
  const isAnother = hasConfiguration && !isComparing && (isFolder || !isOwn || isBlank(now));
  if (isAnother) {
    // A blank workspace may have its versions picked already.
    const opened = {
      ...(isBlank(now) ? now : blankWorkspace()),
      files: uploaded,
      root: moduleFolders(uploaded)[0] ?? "",
    };
    open(opened, { isOwn: true }, `Opened ${count(uploaded.size, "file")}.${leftOut}`);
    return;
  }

  const added = count(uploaded.size, "file");
  if (isFolder && hasConfiguration) {
    edit(withFiles(now, side.value, uploaded), `This side is now the folder’s ${added}.${leftOut}`);
  } else {
    const joined = new Map([...files.value, ...uploaded]);
    if (joined.size > MOST_FILES) throw tooMuch();
    const replaced = [...uploaded.keys()].filter((name) => files.value.get(name));
    const replacing = replaced.length > 0 ? `, replacing ${listed(replaced)}` : "";
    edit(withFiles(now, side.value, joined), `Added ${added}${replacing}.${leftOut}`);
  }
  show(leadingFile(uploaded));
}
