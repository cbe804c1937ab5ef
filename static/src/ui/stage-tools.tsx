import { textOf } from "../stages/line";
import { type StageName, stageLines } from "../stages/stages";
import { answer, stagedAnswer } from "../state/prediction";
import { addresses, focused, lines, page, shownStage } from "../state/staging";
import { CopyButton } from "./copy-button";
import { IconButton } from "./icon";

const FILE_NAMES: Record<StageName, string> = {
  manifest: "manifest.yaml",
  live: "live.yaml",
  state: "state.txt",
  plan: "plan.txt",
};

export function StageTools() {
  const stage = shownStage.value;
  const canExport = stage !== "all" && stagedAnswer.value === answer.value && lines[stage].value.length > 0;
  return (
    <div class="stage-tools">
      {addresses.value.length > 1 && <InstancePicker />}
      {canExport && <CopyButton look="quiet" label="Copy" text={() => wholeText(stage)} />}
      {canExport && (
        <IconButton icon="download" label={`Download ${FILE_NAMES[stage]}`} onClick={() => download(stage)} />
      )}
    </div>
  );
}

function InstancePicker() {
  return (
    <select
      aria-label="Go to resource"
      value={focused.value?.address ?? addresses.value[0]}
      onChange={({ currentTarget }) => (focused.value = { address: currentTarget.value })}
    >
      {addresses.value.map((address) => (
        <option key={address} value={address}>
          {address}
        </option>
      ))}
    </select>
  );
}

/** Leads through a result that has more instances than the stages show at a time. */
export function Pager() {
  const { start, size, addresses: shown } = page.value;
  const all = addresses.value;
  if (all.length <= size) return null;
  const turn = (icon: "previous" | "next", address: string | undefined) => (
    <IconButton
      icon={icon}
      label={`Show the ${icon} resources`}
      disabled={!address}
      onClick={() => (focused.value = { address: address ?? "" })}
    />
  );
  return (
    <div class="footnote pager">
      {turn("previous", all[start - size])}
      Resources {start + 1} to {start + shown.length} of {all.length}
      {turn("next", all[start + size])}
    </div>
  );
}

/** Returns a stage with all its instances, not only those of the page in view. */
function wholeText(stage: StageName): string {
  const all = stagedAnswer.value ? stageLines(stage, stagedAnswer.value.plan, addresses.value) : [];
  return all.map((line) => `${textOf(line)}\n`).join("");
}

function download(stage: StageName): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([wholeText(stage)]));
  link.download = FILE_NAMES[stage];
  link.click();
  URL.revokeObjectURL(link.href);
}
