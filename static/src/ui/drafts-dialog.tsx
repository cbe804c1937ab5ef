import { useState } from "preact/hooks";
import { openDraft } from "../state/opening";
import { deleteDraft, listDrafts, save } from "../state/saving";
import { session } from "../state/session";
import { count } from "../words";
import { type Draft, titleOf } from "../workspace/drafts";
import { Dialog } from "./dialog";
import { IconButton } from "./icon";

export function DraftsDialog({ onClose }: { onClose: () => void }) {
  const [drafts] = useState(() => {
    save();
    return listDrafts();
  });
  // Drafts are deleted when the dialog closes, so that a slip can be undone.
  const [doomed, setDoomed] = useState<Draft[]>([]);
  const close = () => {
    for (const { id } of doomed) deleteDraft(id);
    onClose();
  };
  return (
    <Dialog title="Drafts" onClose={close}>
      <p class="hint">Whatever you edit is kept here, in this browser only.</p>
      <ul class="drafts">
        {drafts.map((draft) => {
          const title = titleOf(draft.workspace);
          const isDoomed = doomed.includes(draft);
          return (
            <li key={draft.id}>
              <button
                type="button"
                class="quiet"
                disabled={isDoomed}
                onClick={() => {
                  openDraft(draft);
                  close();
                }}
              >
                <strong>{title}</strong>
                <small>{isDoomed ? "Deleted" : describe(draft)}</small>
              </button>
              {isDoomed ? (
                <button type="button" onClick={() => setDoomed(doomed.filter((other) => other !== draft))}>
                  Undo
                </button>
              ) : (
                <IconButton icon="trash" label={`Delete ${title}`} onClick={() => setDoomed([...doomed, draft])} />
              )}
            </li>
          );
        })}
      </ul>
      {drafts.length === 0 && <p>There are no drafts yet.</p>}
    </Dialog>
  );
}

function describe({ id, savedAt, workspace }: Draft): string {
  const when = new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return `${count(workspace.files.size, "file")} · ${when}${id === session.value.draft?.id ? " · open now" : ""}`;
}
