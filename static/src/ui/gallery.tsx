import type { PlanRequest } from "../api/types";
import { examples } from "../state/catalog";
import { openExample } from "../state/opening";

export function Gallery({ onOpen }: { onOpen?: () => void }) {
  return (
    <ul class="gallery">
      {examples.value.map((example) => (
        <li key={example.name}>
          <button
            type="button"
            onClick={() => {
              openExample(example);
              onOpen?.();
            }}
          >
            <strong>{example.title}</strong>
            <span>{example.description}</span>
            <small>{versionsOf(example.request)}</small>
          </button>
        </li>
      ))}
    </ul>
  );
}

function versionsOf({ prior_provider_version, provider_version, kubernetes_version }: PlanRequest): string {
  const releases = [...new Set([prior_provider_version, provider_version])].filter(Boolean).join(" to ");
  return [releases && `Provider ${releases}`, kubernetes_version && `Kubernetes ${kubernetes_version}`]
    .filter(Boolean)
    .join(" · ");
}
