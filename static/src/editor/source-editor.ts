// Keeps the editor and the workspace the same, whichever of them changes.
import { foldable } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { diff, unifiedMergeView } from "@codemirror/merge";
import { isolateHistory } from "@codemirror/commands";
import { Compartment, EditorState, type Extension, Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { computed, effect, untracked } from "@preact/signals";
import { schemaOf } from "../state/catalog";
import { point, pointedSource, pointer, revealed } from "../state/pointing";
import { answer, currentAnswer, usedVersions } from "../state/prediction";
import { edit, file, files, session, side, workspace } from "../state/session";
import { withFiles } from "../workspace/workspace";
import { annotationsOf, underlines } from "./annotations";
import { schemaCompletion } from "./completion";
import { light, lineNumbersFrom, onPointing } from "./lighting";
import { mountView } from "./mount";
import { scrollToLine } from "./scrolling";
import { editing } from "./setup";

const DIFF_LIMITS = { scanLimit: 5000, timeout: 100 };

const text = computed(() => files.value.get(file.value) ?? "");

/** In before/after mode, the text that the shown file is compared with. */
const original = computed(() => {
  const { priorFiles } = workspace.value;
  return priorFiles && side.value === "after" ? priorFiles.get(file.value) : undefined;
});

const comparison = new Compartment();

export function startSourceEditor(host: HTMLElement): void {
  const view = mountView(host);
  followFiles(view);
  effect(() => {
    // Until the next answer, the editor moves the old marks along with the text.
    if (answer.value && !currentAnswer.value) return;
    const all = answer.value ? annotationsOf(answer.value.plan, workspace.value.root) : [];
    const marks = underlines(
      all.filter((each) => each.file === file.value && each.side === side.value),
      text.value,
    );
    return onceShown(() => view.dispatch(setDiagnostics(view.state, marks)));
  });
  effect(() => {
    const span = pointer.value?.in === "editor" ? { ...pointer.value, last: pointer.value.first } : pointedSource.value;
    const numbers = span?.file === file.value && side.value === "after" ? lineNumbersFrom(span.first, span.last) : [];
    return onceShown(() => view.dispatch({ effects: light.of(numbers) }));
  });
  effect(() => {
    const place = revealed.value;
    return place && onceShown(() => revealLine(view, place.line, place.focus));
  });
}

/** Runs after every effect of the same change, when the view has the right file. It returns a function that cancels. */
function onceShown(run: () => void): () => void {
  let isCancelled = false;
  queueMicrotask(() => {
    if (!isCancelled) run();
  });
  return () => (isCancelled = true);
}

/** Shows the chosen file. Each file keeps its own history, cursor and scroll position. */
function followFiles(view: EditorView): void {
  const parked = new Map<string, { state: EditorState; scroll: ReturnType<EditorView["scrollSnapshot"]> }>();
  let shown = { session: {}, key: "", original: undefined as string | undefined };
  effect(() => {
    const next = { session: session.value, key: `${side.value}/${file.value}`, original: original.value };
    const wanted = text.value;
    const isAnother = next.session !== shown.session || next.key !== shown.key;
    untracked(() => {
      if (isAnother) {
        if (next.session === shown.session) parked.set(shown.key, { state: view.state, scroll: view.scrollSnapshot() });
        else parked.clear();
        const kept = parked.get(next.key);
        view.setState(kept?.state ?? EditorState.create({ doc: wanted, extensions: extensionsFor(file.value) }));
        view.dispatch({ effects: kept?.scroll });
        if (!kept) view.scrollDOM.scrollTo(0, 0);
      }
      replaceText(view, wanted);
      if (isAnother || next.original !== shown.original) compareWith(view, next.original);
    });
    shown = next;
  });
}

function extensionsFor(name: string): Extension {
  return [
    editing(
      name,
      schemaCompletion(() => schemaOf(usedVersions.value.providerVersion)),
    ),
    comparison.of([]),
    onPointing(pointAtLine),
    EditorView.updateListener.of(({ docChanged, state, transactions }) => {
      if (!docChanged || transactions.every((tr) => tr.annotation(Transaction.remote))) return;
      edit(withFiles(workspace.value, side.value, new Map(files.value).set(name, state.doc.toString())));
    }),
  ];
}

/** Takes a change that was made outside the editor, such as a fix, as one step of its history. */
function replaceText(view: EditorView, wanted: string): void {
  const shown = view.state.doc.toString();
  if (shown === wanted) return;
  view.dispatch({
    changes: diff(shown, wanted, DIFF_LIMITS).map((c) => ({
      from: c.fromA,
      to: c.toA,
      insert: wanted.slice(c.fromB, c.toB),
    })),
    annotations: [Transaction.remote.of(true), isolateHistory.of("full")],
  });
}

function compareWith(view: EditorView, before: string | undefined): void {
  // The merge view reads its original only when it is added.
  view.dispatch({ effects: comparison.reconfigure([]) });
  if (before === undefined) return;
  const options = { mergeControls: false, highlightChanges: false, gutter: false, syntaxHighlightDeletions: false };
  view.dispatch({
    effects: comparison.reconfigure(unifiedMergeView({ original: before, diffConfig: DIFF_LIMITS, ...options })),
  });
}

/** A block's first line stands for the whole block. */
function pointAtLine(first: number | undefined, { state }: EditorView): void {
  if (first === undefined || side.value === "before") {
    point(undefined);
    return;
  }
  const { from, to } = state.doc.line(first);
  const last = state.doc.lineAt(foldable(state, from, to)?.to ?? to).number;
  point({ in: "editor", file: file.value, first, last });
}

function revealLine(view: EditorView, number: number, focus: boolean): void {
  if (focus) placeCursor(view, number);
  scrollToLine(view, number, "visible");
}

function placeCursor(view: EditorView, number: number): void {
  const line = view.state.doc.line(Math.min(number, view.state.doc.lines));
  view.focus();
  view.dom.scrollIntoView({ block: "nearest" });
  view.dispatch({ selection: { anchor: line.to - line.text.trimStart().length } });
}
