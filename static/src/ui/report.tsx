import type { ComponentChildren } from "preact";
import type { Diagnostic, Plan } from "../api/types";
import { headline } from "../result/verdict";
import { planWithFixes } from "../state/fixes";
import { focused } from "../state/staging";
import { count, listed } from "../words";
import { ErrorBody, FindingBody, Place } from "./explanations";
import { Icon, type IconName } from "./icon";
import { Some } from "./some";

interface Entry {
  kind: IconName;
  title: string;
  subtitle?: string;
  body: ComponentChildren;
  onOpen?: () => void;
}

export function hasReport({ diagnostics, causes, unpredicted, ignored_findings }: Plan): boolean {
  return [diagnostics, causes, unpredicted, ignored_findings].some((list) => list.length > 0);
}

/** The errors, the findings and the notes of a plan. */
export function Report({ plan }: { plan: Plan }) {
  const [lead, ...rest] = [...errorsOf(plan), ...findingsOf(plan), ...gapsOf(plan)];
  // The verdict line is the heading of the first entry.
  return (
    <div class="report">
      {lead && (
        <div class="entry lead" data-outcome={lead.kind}>
          {lead.body}
        </div>
      )}
      <Some items={[...rest, ...notesOf(plan)]} show={(entry, i) => <Folded key={`${entry.kind} ${i}`} {...entry} />} />
    </div>
  );
}

function Folded({ kind, title, subtitle, body, onOpen }: Entry) {
  return (
    <details
      class="entry"
      data-outcome={kind}
      onToggle={({ currentTarget }) => currentTarget.scrollIntoView({ block: "nearest" })}
    >
      <summary onClick={onOpen}>
        <Icon name={kind} />
        <strong>{title}</strong>
        <span>{subtitle}</span>
        <Icon name="next" />
      </summary>
      {body}
    </details>
  );
}

// Asking for fixes adds them to a plan, and leaves the rest of it as it is.

function errorsOf({ diagnostics }: Plan): Entry[] {
  return diagnostics.flatMap((error, i) => {
    if (error.severity !== "error") return [];
    const body = <ErrorBody error={error} fix={planWithFixes.value?.diagnostics[i]?.fix} />;
    return { kind: "error", title: error.summary, subtitle: error.address, body };
  });
}

function findingsOf({ causes }: Plan): Entry[] {
  return causes.map((cause, i) => ({
    kind: "findings",
    title: headline(cause),
    subtitle: listed(cause.addresses),
    body: <FindingBody cause={cause} fix={planWithFixes.value?.causes[i]?.fix} />,
    onOpen: () => (focused.value = { ...cause }),
  }));
}

function gapsOf({ unpredicted }: Plan): Entry[] {
  if (unpredicted.length === 0) return [];
  const body = (
    <div class="entry-body notes">
      <Some
        items={unpredicted}
        show={({ address, reason }, i) => (
          <p key={i}>
            <b>{address}:</b> {reason}
          </p>
        )}
      />
    </div>
  );
  return [
    { kind: "incomplete", title: "Not predicted", subtitle: listed(unpredicted.map(({ address }) => address)), body },
  ];
}

function notesOf({ diagnostics, ignored_findings }: Plan): Entry[] {
  const notes: Pick<Diagnostic, "summary" | "detail" | "range" | "prior">[] = [
    ...diagnostics.filter(({ severity }) => severity === "warning"),
    ...ignored_findings.map(({ verdict, address, range }) => ({
      summary: "Ignored by a comment",
      detail: `${address}: ${verdict}.`,
      range,
    })),
  ];
  if (notes.length === 0) return [];
  const body = (
    <div class="entry-body notes">
      <Some
        items={notes}
        show={({ summary, detail, range, prior }, i) => (
          <p key={i}>
            <b>{summary}.</b> {detail} <Place range={range} prior={prior} />
          </p>
        )}
      />
    </div>
  );
  return [
    {
      kind: "note",
      title: count(notes.length, "note"),
      subtitle: listed([...new Set(notes.map(({ summary }) => summary))]),
      body,
    },
  ];
}
