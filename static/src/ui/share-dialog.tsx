import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../api/schedule";
import { usedVersions } from "../state/prediction";
import { workspace } from "../state/session";
import { count } from "../words";
import { encodeLink } from "../workspace/link";
import { CopyButton } from "./copy-button";
import { Dialog } from "./dialog";

/** Chat programs and mail readers cut off what is longer. */
const LONG_LINK = 8000;

export function ShareDialog({ onClose }: { onClose: () => void }) {
  const [link, setLink] = useState("");
  const [problem, setProblem] = useState("");
  useEffect(() => {
    // The link names the versions in use, so that its answer outlasts the defaults.
    encodeLink({ ...workspace.value, ...usedVersions.value }).then(
      (fragment) => setLink(new URL(`#${fragment}`, location.href).href),
      (error: unknown) => setProblem(messageOf(error)),
    );
  }, []);
  return (
    <Dialog title="Share" onClose={onClose}>
      {problem && <p role="alert">{problem}</p>}
      {link && (
        <div class="field-row">
          <input aria-label="Link" readOnly value={link} onFocus={({ currentTarget }) => currentTarget.select()} />
          <CopyButton look="primary" label="Copy link" text={() => link} />
        </div>
      )}
      <p class="hint">
        The link itself holds your files and versions, and no server stores it. Whoever has the link can read the files,
        with any secret in them.
      </p>
      {link.length > LONG_LINK && (
        <p class="hint">It has {count(link.length, "character")}, and some chat programs cut off links this long.</p>
      )}
    </Dialog>
  );
}
