import { batch, computed, signal } from "@preact/signals";
import type { Draft } from "../workspace/drafts";
import { leadingFile } from "../workspace/names";
import { blankWorkspace, filesOn, type Side, type Workspace } from "../workspace/workspace";
import { notice } from "./notice";

/** A workspace from when it is opened until another is. */
export interface Session {
  /** The name of the example that it began as. */
  readonly example?: string;
  /** Set once the files are the user's own, and so worth keeping as a draft. */
  isOwn: boolean;
  /** The draft that it was last saved as. */
  draft?: Draft;
}

export const session = signal<Session>({ isOwn: false });
export const workspace = signal(blankWorkspace());

const chosenSide = signal<Side>("after");
const chosenFile = signal("");

/** What the editor shows. */
export const side = computed(() => (workspace.value.priorFiles ? chosenSide.value : "after"));
export const files = computed(() => filesOn(workspace.value, side.value));
export const file = computed(() => (files.value.has(chosenFile.value) ? chosenFile.value : leadingFile(files.value)));

export function show(name: string, on: Side = side.value): void {
  batch(() => {
    chosenSide.value = on;
    chosenFile.value = name;
  });
}

export function begin(next: Workspace, as: Session): void {
  batch(() => {
    session.value = as;
    workspace.value = next;
    show(leadingFile(next.files), "after");
  });
}

/** Changes the workspace. With a description, a notice offers to undo the change. */
export function edit(change: Partial<Workspace>, description?: string): void {
  const before = workspace.value;
  const after = { ...before, ...change };
  const editsBefore = before.priorFiles && after.priorFiles && after.priorFiles !== before.priorFiles;
  if (after.files !== before.files || editsBefore) session.value.isOwn = true;
  batch(() => {
    // Without this, an edit could make another file the leading one.
    chosenFile.value = file.value;
    workspace.value = after;
    notice.value = description ? { text: description, action: { label: "Undo", run: () => edit(before) } } : undefined;
  });
}
