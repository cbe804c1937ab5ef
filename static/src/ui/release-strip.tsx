import type { Release } from "../api/types";
import { byOutcome, verdictOn } from "../result/outcomes";
import { versions } from "../state/catalog";
import { answer, usedVersions } from "../state/prediction";
import { edit } from "../state/session";
import { requestSurvey, survey, surveyIsCurrent, surveyNeedsRequest } from "../state/survey";
import { Icon } from "./icon";
import { rove } from "./roving";

/** Every provider release, oldest first, by how the configuration fares on it. */
export function ReleaseStrip() {
  const releases = answer.value && !surveyNeedsRequest.value ? (survey.value?.releases ?? []) : [];
  const all = versions.value.provider;
  const current = usedVersions.value.providerVersion;
  const tabStop = all.includes(current) ? current : all.at(-1);
  return (
    <div class="releases" aria-busy={answer.value !== undefined && !surveyIsCurrent.value}>
      <span class="strip-title" aria-hidden="true">
        Provider
        <br />
        releases
      </span>
      <div class="strip" role="radiogroup" aria-label="Provider releases" onKeyDown={rove}>
        {all.map((version) => {
          const release = releases.find((each) => each.version === version);
          const label = release ? `${version}: ${verdictOn(release)}` : version;
          return (
            <button
              key={version}
              type="button"
              role="radio"
              data-outcome={release?.outcome}
              aria-checked={version === current}
              aria-label={label}
              tabIndex={version === tabStop ? 0 : -1}
              onClick={() => edit({ providerVersion: version })}
            >
              <span class="bubble">{label}</span>
            </button>
          );
        })}
      </div>
      {releases.length > 0 ? <Captions releases={releases} /> : <Status />}
    </div>
  );
}

function Captions({ releases }: { releases: Release[] }) {
  return (
    <ul class="captions">
      {byOutcome(releases).map(({ outcome, title, spans }) => (
        <li key={outcome} data-outcome={outcome} title={`${title}: ${spans}`}>
          <Icon name={outcome} />
          <span>
            <b>{title}</b> {spans}
          </span>
        </li>
      ))}
    </ul>
  );
}

function Status() {
  const problem = surveyIsCurrent.value ? survey.value?.problem : undefined;
  if (!answer.value?.plan.versions?.provider) return <p class="captions">Each bar is a release, the oldest first.</p>;
  if (!problem && !surveyNeedsRequest.value) return <p class="captions">Trying every release…</p>;
  return (
    <p class="captions">
      <span>{problem ? `Releases not compared: ${problem}` : "This configuration is large."}</span>
      <button type="button" class="link" onClick={requestSurvey}>
        {problem ? "Try again" : "Try every release"}
      </button>
    </p>
  );
}
