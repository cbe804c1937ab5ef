// Two places keep the user's work. The tab's own storage brings back exactly
// what it showed, and drafts outlast the tab.
import { signal } from "@preact/signals";
import { isObject } from "../api/json";
import { type Draft, Drafts } from "../workspace/drafts";
import { fromRecord, toRecord } from "../workspace/record";
import { readJson, withStorage } from "../workspace/storage";
import { isBlank } from "../workspace/workspace";
import { begin, session, workspace } from "./session";

const TAB_KEY = "tfkube.v1.tab";
const PAUSE_MS = 300;

/** Set while the browser refuses to keep the work. */
export const unsaved = signal(false);

export function startSaving(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  workspace.subscribe(() => {
    clearTimeout(timer);
    timer = setTimeout(save, PAUSE_MS);
  });
  document.addEventListener("visibilitychange", save);
  addEventListener("pagehide", save);
  addEventListener("beforeunload", (event) => {
    save();
    if (unsaved.value) event.preventDefault();
  });
}

/** Reports whether there is anything of the user's own that could be lost. */
export function hasWork(): boolean {
  return session.value.isOwn && !isBlank(workspace.value);
}

export function save(): void {
  const current = session.value;
  const needsDraft = () => hasWork() && current.draft?.workspace !== workspace.value;
  if (needsDraft()) {
    current.draft = withStorage(() => new Drafts(localStorage).save(workspace.value, current.draft)) ?? current.draft;
  }
  unsaved.value = needsDraft();

  const { example, isOwn, draft } = current;
  const base = draft?.workspace === workspace.value ? { id: draft.id, savedAt: draft.savedAt } : {};
  withStorage(() => {
    // If there is no room for the new, the old must not pass for it.
    sessionStorage.removeItem(TAB_KEY);
    sessionStorage.setItem(TAB_KEY, JSON.stringify({ example, isOwn, ...base, workspace: toRecord(workspace.value) }));
  });
}

/** Opens what this tab showed last or, in a new tab, the newest draft. It reports whether there was any. */
export function restore(): boolean {
  const tab = withStorage(() => readJson(sessionStorage, TAB_KEY));
  const kept = isObject(tab) && fromRecord(tab.workspace);
  if (kept) {
    const { example, isOwn, id, savedAt } = tab;
    const draft = typeof id === "string" && typeof savedAt === "number" ? { id, savedAt, workspace: kept } : undefined;
    begin(kept, { example: typeof example === "string" ? example : undefined, isOwn: isOwn === true, draft });
    return true;
  }
  const [draft] = listDrafts();
  if (draft) begin(draft.workspace, { isOwn: true, draft });
  return draft !== undefined;
}

export function listDrafts(): Draft[] {
  return withStorage(() => new Drafts(localStorage).list()) ?? [];
}

/** Deletes a draft. If it is open, it stays in view, and is saved again only after an edit. */
export function deleteDraft(id: string): void {
  new Drafts(localStorage).delete(id);
  if (session.value.draft?.id === id) session.value.isOwn = false;
}
