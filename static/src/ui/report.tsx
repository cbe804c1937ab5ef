import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Diagnostic, Fix, Plan, Range } from "../api/types";
import { type Cause, causesOf, headline } from "../result/causes";
import { applyFix, planWithFixes } from "../state/fixes";
import { reveal } from "../state/pointing";
import { focused } from "../state/staging";
import { count, listed } from "../words";
import type { Side } from "../workspace/workspace";
import { Icon, type IconName } from "./icon";

const AT_FIRST = 20;

/** The errors, the findings and the notes of a plan. */
export function Report({ plan }: { plan: Plan }) {
  const [limit, setLimit] = useState(AT_FIRST);
  const errors = plan.diagnostics.filter(({ severity }) => severity === "error");
  const causes = causesOf(plan.findings);
  const fixes = new Map(causesOf(planWithFixes.value?.findings ?? []).map(({ key, finding }) => [key, finding.fix]));
  const entries = [
    ...errors.map((error, i) => <ErrorEntry key={`error ${i}`} error={error} isFirst={i === 0} />),
    ...causes.map((cause, i) => (
      <FindingEntry
        key={`finding ${i}`}
        cause={cause}
        fix={fixes.get(cause.key)}
        isFirst={i === 0 && errors.length === 0}
      />
    )),
  ];
  return (
    <div class="report">
      {entries.slice(0, limit)}
      {entries.length > limit && (
        <button type="button" class="more" onClick={() => setLimit(limit + 5 * AT_FIRST)}>
          Show more ({entries.length - limit} left)
        </button>
      )}
      <Notes plan={plan} isOpen={entries.length === 0} />
    </div>
  );
}

interface EntryProps {
  kind: IconName;
  title: string;
  subtitle?: string;
  isOpen: boolean;
  children: ComponentChildren;
}

function Entry({ kind, title, subtitle, isOpen, children }: EntryProps) {
  return (
    <details class="entry" data-outcome={kind} open={isOpen}>
      <summary>
        <Icon name={kind} />
        <strong>{title}</strong>
        <span>{subtitle}</span>
        <Icon name="next" />
      </summary>
      <div class="entry-body">{children}</div>
    </details>
  );
}

function ErrorEntry({ error, isFirst }: { error: Diagnostic; isFirst: boolean }) {
  const isSame = (other: Diagnostic) =>
    JSON.stringify({ ...other, fix: null }) === JSON.stringify({ ...error, fix: null });
  const fix = planWithFixes.value?.diagnostics.find((other) => other.fix && isSame(other))?.fix;
  return (
    <Entry kind="error" title={error.summary} subtitle={error.address} isOpen={isFirst}>
      <p class="message">
        {error.detail} <Place range={error.range} side={error.prior ? "before" : "after"} />
      </p>
      {fix && <Remedy fix={fix} />}
    </Entry>
  );
}

const STEP_NAMES: Record<string, string> = {
  configured: "You wrote",
  sent: "Provider sent",
  server: "Server",
  read: "Read back",
  planned: "Planned",
};

function FindingEntry({ cause, fix, isFirst }: { cause: Cause; fix: Fix | undefined; isFirst: boolean }) {
  const { finding, addresses } = cause;
  return (
    <Entry kind="findings" title={headline(finding)} subtitle={listed(addresses)} isOpen={isFirst}>
      <p class="message">
        {finding.message} <Place range={finding.range} side="after" address={finding.address} />
      </p>
      <ol class="chain">
        {finding.chain?.map(({ stage, text }) => (
          <li key={stage}>
            <b>{STEP_NAMES[stage] ?? stage}</b>
            <span>{text}</span>
          </li>
        ))}
      </ol>
      <Remedy fix={fix} advice={finding.advice} />
      <p class="rule">
        {finding.kind} · {finding.rule}
      </p>
    </Entry>
  );
}

function Remedy({ fix, advice }: { fix: Fix | undefined; advice?: string }) {
  if (!fix && !advice) return null;
  return (
    <div class="remedy">
      <p>
        {advice} {fix && <strong>{fix.description}</strong>}
      </p>
      {fix && (
        <button type="button" class="primary" onClick={() => applyFix(fix)}>
          Apply fix
        </button>
      )}
    </div>
  );
}

function Notes({ plan, isOpen }: { plan: Plan; isOpen: boolean }) {
  const warnings = plan.diagnostics.filter(({ severity }) => severity === "warning");
  const gaps = plan.unpredicted.map(({ address, reason }): Partial<Diagnostic> => ({
    summary: `Not predicted: ${address}`,
    detail: reason,
  }));
  const notes = [...warnings, ...gaps];
  if (notes.length === 0) return null;
  const topics = listed([...new Set(notes.map(({ summary }) => summary ?? ""))]);
  return (
    <Entry kind="note" title={count(notes.length, "note")} subtitle={topics} isOpen={isOpen && gaps.length > 0}>
      <ul class="notes">
        {notes.slice(0, 5 * AT_FIRST).map(({ summary, detail, range, prior }, i) => (
          <li key={i}>
            <b>{summary}.</b> {detail} <Place range={range} side={prior ? "before" : "after"} />
          </li>
        ))}
        {notes.length > 5 * AT_FIRST && (
          <li>{count(notes.length - 5 * AT_FIRST, "more note")}: tfkube plan prints them all.</li>
        )}
      </ul>
    </Entry>
  );
}

/** A link to a line of a file and, if an address is given, to that instance in the stages. */
function Place({ range, side, address }: { range: Range | undefined; side: Side; address?: string }) {
  if (!range) return null;
  const go = () => {
    reveal(range, side, true);
    if (address) focused.value = { address };
  };
  return (
    <button type="button" class="link place" onClick={go}>
      {range.filename}:{range.start.line}
      {side === "before" && " (before)"}
    </button>
  );
}
