import { batch, computed, signal } from "@preact/signals";
import { leadingFile } from "../workspace/names";
import { blankWorkspace, filesOn, isBlank, type Side, type Workspace } from "../workspace/workspace";
import { notice } from "./notice";

/** A workspace from when it is opened until another is. */
export interface Session {
  /** The name of the example that it began as. */
  readonly example?: string;
  /** Set once the files are the user's own, and so worth keeping as a draft. */
  isOwn: boolean;
  /** The draft that it was last saved as. */
  draft?: { id: string; savedAt: number };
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

/** Opens another workspace. If the one that it replaces is the user's own, a notice leads back to it. */
export function open(next: Workspace, as: Session, text?: string): void {
  const left = { workspace: workspace.value, session: session.value };
  const goBack = { label: "Go back", run: () => open(left.workspace, left.session) };
  batch(() => {
    session.value = as;
    workspace.value = next;
    show(leadingFile(next.files), "after");
    if (left.session.isOwn && !isBlank(left.workspace)) {
      notice.value = { text: `${text ?? ""} Your earlier work is kept under Drafts.`.trim(), action: goBack };
    } else {
      notice.value = text ? { text } : undefined;
    }
  });
}

/** Changes the workspace. With a description, a notice offers to undo the change. */
export function edit(change: Partial<Workspace>, description?: string): void {
  const before = workspace.value;
  const after = { ...before, ...change };
  if (after.files !== before.files || (after.priorFiles && after.priorFiles !== after.files))
    session.value.isOwn = true;
  batch(() => {
    // Without this, an edit could make another file the leading one.
    chosenFile.value = file.value;
    workspace.value = after;
    notice.value = description ? { text: description, action: { label: "Undo", run: () => edit(before) } } : undefined;
  });
}
