import { computed } from "@preact/signals";
import { type Verdict, verdictOf } from "../result/verdict";
import { answer, currentAnswer, outage, retry } from "../state/prediction";
import { workspace } from "../state/session";
import { isBlank } from "../workspace/workspace";
import { Gallery } from "./gallery";
import { Icon } from "./icon";
import { Report } from "./report";
import { Stages } from "./stages";

const isEmpty = computed(() => isBlank(workspace.value));
const isWaiting = computed(() => !isEmpty.value && !currentAnswer.value && !outage.value);

export function ResultPane() {
  return (
    <section class="result pane" aria-label="Result" aria-busy={isWaiting}>
      {isEmpty.value ? (
        <Welcome />
      ) : (
        <>
          <VerdictLine />
          {!outage.value && answer.value && <Report plan={answer.value.plan} />}
          <Stages />
        </>
      )}
    </section>
  );
}

function Welcome() {
  return (
    <div class="welcome">
      <h2>Paste the resource whose plan baffles you</h2>
      <p class="hint">
        tfkube shows what the provider sends, what the API server makes of it, what is read back, and why Terraform then
        plans a change. A fragment is enough. Or start from an example:
      </p>
      <Gallery />
    </div>
  );
}

function VerdictLine() {
  let verdict: Partial<Verdict> = { title: "Planning…" };
  if (outage.value) verdict = { outcome: "error", title: "No answer", detail: outage.value };
  else if (answer.value) verdict = verdictOf(answer.value.plan);
  return (
    <div class="verdict" role="status" data-outcome={verdict.outcome}>
      <Icon name={verdict.outcome ?? "note"} />
      <h2>{verdict.title}</h2>
      <p>{verdict.detail}</p>
      {outage.value && (
        <button type="button" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  );
}
