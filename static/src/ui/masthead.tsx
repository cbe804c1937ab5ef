import { useSignal } from "@preact/signals";
import { openBlank } from "../state/opening";
import { toggleTheme } from "../state/theme";
import { DraftsDialog } from "./drafts-dialog";
import { Dialog } from "./dialog";
import { Gallery } from "./gallery";
import { Icon, IconButton, type IconName } from "./icon";
import { ShareDialog } from "./share-dialog";

export function Masthead() {
  const dialog = useSignal<"examples" | "drafts" | "share" | undefined>(undefined);
  const close = () => (dialog.value = undefined);
  return (
    <header class="masthead">
      <h1>
        <img src="icon.svg" alt="" width="24" height="24" />
        tfkube
      </h1>
      <p class="tagline">What Terraform and Kubernetes will do with your configuration</p>
      <Action icon="plus" label="New" onClick={openBlank} />
      <Action icon="gallery" label="Examples" onClick={() => (dialog.value = "examples")} />
      <Action icon="folder" label="Drafts" onClick={() => (dialog.value = "drafts")} />
      <IconButton icon="theme" label="Switch between light and dark" onClick={toggleTheme} />
      <button type="button" class="primary" onClick={() => (dialog.value = "share")}>
        <Icon name="link" />
        Share
      </button>
      {dialog.value === "examples" && (
        <Dialog title="Examples" wide onClose={close}>
          <Gallery onOpen={close} />
        </Dialog>
      )}
      {dialog.value === "drafts" && <DraftsDialog onClose={close} />}
      {dialog.value === "share" && <ShareDialog onClose={close} />}
    </header>
  );
}

function Action({ icon, label, onClick }: { icon: IconName; label: string; onClick: () => void }) {
  return (
    <button type="button" class="quiet" title={label} onClick={onClick}>
      <Icon name={icon} />
      <span class="roomy">{label}</span>
    </button>
  );
}
