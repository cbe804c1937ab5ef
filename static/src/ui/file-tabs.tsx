import { computed, useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { annotationsOf } from "../editor/annotations";
import { answer } from "../state/prediction";
import { edit, file, files, show, side, workspace } from "../state/session";
import { withFiles } from "../workspace/workspace";
import { AddFileDialog, RenameFileDialog } from "./file-dialogs";
import { Icon, IconButton } from "./icon";
import { rove } from "./roving";

/** The files that hold an error or a finding, and which of the two. */
const troubled = computed(() => {
  const all = answer.value ? annotationsOf(answer.value.plan, answer.value.workspace.root) : [];
  const here = all.filter((annotation) => annotation.side === side.value && annotation.severity !== "info");
  return new Map(here.map(({ file, severity }) => [file, severity === "error" ? "error" : "findings"] as const));
});

export function FileTabs() {
  const dialog = useSignal<"add" | "rename" | undefined>(undefined);
  const close = () => (dialog.value = undefined);
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const tab = list.current?.querySelector<HTMLElement>("[aria-selected=true]");
    if (tab) list.current?.scrollTo({ left: tab.offsetLeft - (list.current.clientWidth - tab.clientWidth) / 2 });
  }, [file.value]);
  return (
    <div class="tab-bar">
      <div class="tabs files" role="tablist" aria-label="Files" ref={list} onKeyDown={rove}>
        {[...files.value.keys()].map((name) => (
          <FileTab key={name} name={name} isShown={name === file.value} trouble={troubled.value.get(name)} />
        ))}
      </div>
      <IconButton icon="plus" label="Add files" onClick={() => (dialog.value = "add")} />
      <IconButton icon="pencil" label="Rename file" onClick={() => (dialog.value = "rename")} />
      <IconButton icon="trash" label="Delete file" disabled={files.value.size < 2} onClick={deleteFile} />
      {dialog.value === "add" && <AddFileDialog onClose={close} />}
      {dialog.value === "rename" && <RenameFileDialog onClose={close} />}
    </div>
  );
}

function FileTab({ name, isShown, trouble }: { name: string; isShown: boolean; trouble?: "error" | "findings" }) {
  return (
    <button
      type="button"
      role="tab"
      aria-selected={isShown}
      tabIndex={isShown ? 0 : -1}
      data-outcome={trouble}
      onClick={() => show(name)}
    >
      {name}
      {trouble && <Icon name={trouble} />}
    </button>
  );
}

function deleteFile(): void {
  const rest = new Map(files.value);
  rest.delete(file.value);
  edit(withFiles(workspace.value, side.value, rest), `Deleted ${file.value}.`);
}
