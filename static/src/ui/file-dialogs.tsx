import { batch } from "@preact/signals";
import { useState } from "preact/hooks";
import { openFiles } from "../state/opening";
import { edit, file, files, show, side, workspace } from "../state/session";
import { chosenFiles } from "../workspace/drop";
import { nameProblem } from "../workspace/names";
import { CLUSTER_FILE, withFiles } from "../workspace/workspace";
import { Dialog } from "./dialog";
import { Icon } from "./icon";

interface Props {
  onClose: () => void;
}

const SUGGESTIONS = [
  { name: "terraform.tfvars", about: "Values for variables" },
  { name: "modules/app/main.tf", about: "A local module" },
  { name: CLUSTER_FILE, about: "Objects that exist already" },
];

function setFiles(entries: [string, string][], shown: string): void {
  batch(() => {
    edit(withFiles(workspace.value, side.value, new Map(entries)));
    show(shown);
  });
}

export function AddFileDialog({ onClose }: Props) {
  const add = (name: string) => {
    setFiles([...files.value, [name, ""]], name);
    onClose();
  };
  return (
    <Dialog title="Add files" onClose={onClose}>
      <NameForm name="" others={[...files.value.keys()]} verb="Add" onName={add} />
      <div class="choices">
        {SUGGESTIONS.filter(({ name }) => !files.value.has(name)).map(({ name, about }) => (
          <button key={name} type="button" onClick={() => add(name)}>
            <code>{name}</code>
            <small>{about}</small>
          </button>
        ))}
      </div>
      <p class="hint">Or take them from your computer. You can also drop them anywhere on the page.</p>
      <div class="field-row">
        <DiskPicker label="Open files" onClose={onClose} />
        <DiskPicker label="Open a folder" isFolder onClose={onClose} />
      </div>
    </Dialog>
  );
}

export function RenameFileDialog({ onClose }: Props) {
  const old = file.value;
  const rename = (name: string) => {
    setFiles(
      [...files.value].map(([other, text]) => [other === old ? name : other, text]),
      name,
    );
    onClose();
  };
  return (
    <Dialog title="Rename file" onClose={onClose}>
      <NameForm
        name={old}
        others={[...files.value.keys()].filter((name) => name !== old)}
        verb="Rename"
        onName={rename}
      />
    </Dialog>
  );
}

function NameForm(props: { name: string; others: string[]; verb: string; onName: (name: string) => void }) {
  const [name, setName] = useState(props.name);
  const [problem, setProblem] = useState<string>();
  const submit = (event: Event) => {
    event.preventDefault();
    const found = nameProblem(name.trim(), props.others);
    if (found) setProblem(found);
    else props.onName(name.trim());
  };
  return (
    <form onSubmit={submit}>
      <div class="field-row">
        <input
          aria-label="File name"
          placeholder="variables.tf"
          autofocus
          spellcheck={false}
          autocapitalize="none"
          value={name}
          onInput={({ currentTarget }) => setName(currentTarget.value)}
        />
        <button class="primary">{props.verb}</button>
      </div>
      {problem && <p role="alert">{problem}</p>}
    </form>
  );
}

function DiskPicker({ label, isFolder = false, onClose }: Props & { label: string; isFolder?: boolean }) {
  return (
    <label class="button">
      <Icon name="folder" />
      {label}
      <input
        class="unseen"
        type="file"
        multiple
        ref={(input) => void input?.toggleAttribute("webkitdirectory", isFolder)}
        onChange={({ currentTarget }) => {
          if (currentTarget.files) void openFiles(chosenFiles(currentTarget.files));
          onClose();
        }}
      />
    </label>
  );
}
