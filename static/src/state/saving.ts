// Two places keep the user's work. The tab's own storage brings back exactly
// what it showed, and drafts outlast the tab.
import { effect, signal } from "@preact/signals";
import { isObject } from "../api/json";
import { type Draft, Drafts, readJson } from "../workspace/drafts";
import { fromRecord, toRecord } from "../workspace/record";
import { isBlank, type Workspace } from "../workspace/workspace";
import { open, type Session, session, workspace } from "./session";

const TAB_KEY = "tfkube.v1.tab";
const PAUSE_MS = 300;

/** Set while the browser refuses to keep the work. */
export const unsaved = signal(false);

/** A browser that blocks storage throws at the mere mention of it. */
export function withStorage<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export function listDrafts(): Draft[] {
  saveNow();
  return withStorage(() => new Drafts(localStorage).list()) ?? [];
}

export function deleteDraft(id: string): void {
  new Drafts(localStorage).delete(id);
}

export function openDraft({ id, savedAt, workspace }: Draft): void {
  if (session.value.draft?.id === id) return;
  const as = { isOwn: true, draft: { id, savedAt } };
  open(workspace, as);
  saved = workspace;
}

/** Opens what this tab showed last or, in a new tab, the newest draft. It reports whether there was any. */
export function restore(): boolean {
  const tab = withStorage(() => readJson(sessionStorage, TAB_KEY));
  const kept = isObject(tab) && fromRecord(tab.workspace);
  if (kept && isObject(tab.session)) {
    open(kept, { isOwn: false, ...tab.session });
    if (session.value.draft) saved = kept;
    return true;
  }
  const [newest] = listDrafts();
  if (newest) openDraft(newest);
  return newest !== undefined;
}

let pending: { session: Session; workspace: Workspace } | undefined;

/** The workspace that a draft already holds. Saving it again would only make a copy. */
let saved: Workspace | undefined;

export function startSaving(): void {
  effect(() => {
    if (pending?.session !== session.value) saveNow();
    pending = { session: session.value, workspace: workspace.value };
    const timer = setTimeout(saveNow, PAUSE_MS);
    return () => clearTimeout(timer);
  });
  document.addEventListener("visibilitychange", saveNow);
  addEventListener("pagehide", saveNow);
  addEventListener("beforeunload", (event) => {
    saveNow();
    if (unsaved.value) event.preventDefault();
  });
}

function saveNow(): void {
  if (!pending) return;
  const { session, workspace } = pending;
  pending = undefined;
  const isWork = session.isOwn && !isBlank(workspace);
  if (isWork && workspace !== saved) {
    const draft = withStorage(() => new Drafts(localStorage).save(workspace, session.draft));
    session.draft = draft && { id: draft.id, savedAt: draft.savedAt };
    if (draft) saved = workspace;
  }
  unsaved.value = isWork && workspace !== saved;
  withStorage(() => {
    // If there is no room for the new, the old must not pass for it.
    sessionStorage.removeItem(TAB_KEY);
    sessionStorage.setItem(TAB_KEY, JSON.stringify({ session, workspace: toRecord(workspace) }));
  });
}
