import { useSignal } from "@preact/signals";
import { type Run, runsOf, spanOf } from "../result/runs";
import { versions } from "../state/catalog";
import { answer, usedVersions } from "../state/prediction";
import { edit } from "../state/session";
import { requestSurvey, survey, surveyIsCurrent, surveyNeedsRequest } from "../state/survey";
import { Icon } from "./icon";
import { rove } from "./roving";

/** A run of releases that are not compared yet has no outcome. */
type ShownRun = Omit<Run, "outcome"> & Partial<Run>;

/** Each bar is a provider release, the oldest first., by how the configuration fares on it. */
export function ReleaseStrip() {
  const hovered = useSignal<string | undefined>(undefined);
  const releases = answer.value ? (survey.value?.releases ?? []) : [];
  const runs: ShownRun[] =
    releases.length > 0 ? runsOf(releases) : [{ verdict: "", versions: versions.value.provider }];
  const current = usedVersions.value.providerVersion;
  const tabStop = versions.value.provider.includes(current) ? current : versions.value.provider.at(-1);
  return (
    <div class="releases" aria-busy={answer.value !== undefined && !surveyIsCurrent.value}>
      <span class="strip-title" aria-hidden="true">
        On every
        <br />
        release
      </span>
      <div
        class="strip"
        role="radiogroup"
        aria-label="Provider releases"
        onKeyDown={rove}
        onMouseLeave={() => (hovered.value = undefined)}
      >
        {runs.flatMap(({ outcome, verdict, versions }) =>
          versions.map((version) => (
            <button
              key={version}
              type="button"
              role="radio"
              data-outcome={outcome}
              aria-checked={version === current}
              aria-label={verdict ? `${version}: ${verdict}` : version}
              tabIndex={version === tabStop ? 0 : -1}
              onMouseEnter={() => (hovered.value = version)}
              onClick={() => edit({ providerVersion: version })}
            >
              {version === hovered.value && <span class="bubble">{verdict ? `${version} · ${verdict}` : version}</span>}
            </button>
          )),
        )}
      </div>
      {releases.length > 0 && !surveyNeedsRequest.value ? <Captions runs={runsOf(releases)} /> : <Status />}
    </div>
  );
}

function Captions({ runs }: { runs: Run[] }) {
  return (
    <ul class="captions">
      {runs.map((run) => (
        <li key={run.versions[0]} data-outcome={run.outcome} title={`${spanOf(run)}: ${run.verdict}`}>
          <Icon name={run.outcome} />
          <b>{spanOf(run)}</b> <span>{run.verdict}</span>
        </li>
      ))}
    </ul>
  );
}

function Status() {
  const problem = surveyIsCurrent.value ? survey.value?.problem : undefined;
  if (!answer.value) return <p class="captions">Every provider release, oldest first</p>;
  if (!problem && !surveyNeedsRequest.value) return <p class="captions">Trying every provider release…</p>;
  return (
    <p class="captions">
      <span>{problem ? `Releases not compared: ${problem}` : "This configuration is large."}</span>
      <button type="button" class="link" onClick={requestSurvey}>
        {problem ? "Try again" : "Try every release"}
      </button>
    </p>
  );
}
