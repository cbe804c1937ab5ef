import { computed, signal } from "@preact/signals";
import { type Verdict, verdictOf } from "../result/verdict";
import { answer, currentAnswer, outage, retry } from "../state/prediction";
import { workspace } from "../state/session";
import { isBlank } from "../workspace/workspace";
import { Gallery } from "./gallery";
import { Icon } from "./icon";
import { hasReport, Report } from "./report";
import { Stages } from "./stages";

const isEmpty = computed(() => isBlank(workspace.value));
const showsReport = signal(true);
const isWaiting = computed(() => !isEmpty.value && !currentAnswer.value && !outage.value);

export function ResultPane() {
  return (
    <section class="result pane" aria-label="Result" aria-busy={isWaiting}>
      {isEmpty.value ? (
        <Welcome />
      ) : (
        <>
          <VerdictLine />
          {showsReport.value && !outage.value && answer.value && <Report plan={answer.value.plan} />}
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
    <div class="verdict" data-outcome={verdict.outcome}>
      <Icon name={verdict.outcome ?? "note"} />
      <div role="status">
        <h2>{verdict.title}</h2>
        <p>{verdict.detail}</p>
      </div>
      {outage.value ? (
        <button type="button" onClick={retry}>
          Try again
        </button>
      ) : (
        answer.value &&
        hasReport(answer.value.plan) && (
          <button
            type="button"
            class="quiet"
            aria-expanded={showsReport}
            onClick={() => (showsReport.value = !showsReport.value)}
          >
            <span class="roomy">Details</span>
            <Icon name="next" />
          </button>
        )
      )}
    </div>
  );
}
