import { versions } from "../state/catalog";
import { usedVersions } from "../state/prediction";
import { edit, workspace } from "../state/session";
import { ReleaseStrip } from "./release-strip";

export function VersionBar() {
  const isComparing = workspace.value.priorFiles !== undefined;
  const { provider, kubernetes } = versions.value;
  return (
    <section class="version-bar" aria-label="Versions">
      <div class="pickers">
        {isComparing && <Picker label="Provider before" setting="priorProviderVersion" choices={provider} />}
        <Picker label={isComparing ? "Provider after" : "Provider"} setting="providerVersion" choices={provider} />
        <Picker label="Kubernetes" setting="kubernetesVersion" choices={kubernetes} />
        <label class="switch" title="Plan an edit or a provider upgrade against what was applied before">
          <input type="checkbox" role="switch" checked={isComparing} onChange={toggleComparing} />
          Before/after
        </label>
      </div>
      <ReleaseStrip />
    </section>
  );
}

/** What is there now becomes what was applied, with the release in use. */
function toggleComparing(): void {
  const { files, priorFiles } = workspace.value;
  if (!priorFiles) {
    edit({ priorFiles: files, priorProviderVersion: usedVersions.value.providerVersion });
  } else {
    const dropped = priorFiles === files ? undefined : "The files from before are dropped.";
    edit({ priorFiles: undefined, priorProviderVersion: "" }, dropped);
  }
}

interface PickerProps {
  label: string;
  setting: keyof typeof usedVersions.value;
  choices: string[];
}

function Picker({ label, setting, choices }: PickerProps) {
  const picked = workspace.value[setting];
  const used = usedVersions.value[setting];
  // A link may name a version that is not recorded.
  const offered = picked === "" || choices.includes(picked) ? choices : [...choices, picked];
  return (
    <label class="picker">
      <span>{label}</span>
      <select value={picked} onChange={({ currentTarget }) => edit({ [setting]: currentTarget.value })}>
        <option value="">{picked === "" && used ? `${used} (auto)` : "auto"}</option>
        {offered.toReversed().map((version) => (
          <option key={version} value={version}>
            {version}
          </option>
        ))}
      </select>
    </label>
  );
}
