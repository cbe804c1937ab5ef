// Draws the lines of a stage. Only those in view are decorated.
import { Facet, type Range } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  gutter,
  GutterMarker,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import type { Origin } from "../api/types";
import type { Line } from "../stages/line";
import { ORIGINS, originText } from "../stages/origins";

/** What the document's lines stand for, in the same order. */
export const stageLines = Facet.define<readonly Line[], readonly Line[]>({ combine: ([lines = []]) => lines });

function decorate({ state, viewport }: EditorView): DecorationSet {
  const marks: Range<Decoration>[] = [];
  for (let n = state.doc.lineAt(viewport.from).number; n <= state.doc.lineAt(viewport.to).number; n++) {
    const line = state.facet(stageLines)[n - 1];
    if (!line) continue;
    let { from } = state.doc.line(n);
    marks.push(Decoration.line({ attributes: attributesOf(line) }).range(from));
    if (line.flagged) marks.push(Decoration.mark({ class: "flag" }).range(from, state.doc.line(n).to));
    for (const [text, tone] of line.tokens) {
      if (tone !== "plain" && text !== "") marks.push(Decoration.mark({ class: tone }).range(from, from + text.length));
      from += text.length;
    }
  }
  return Decoration.set(marks, true);
}

function attributesOf({ origin, actor, labelled, change, unfold }: Line): Record<string, string> {
  return {
    ...(origin && { "data-origin": origin }),
    ...(origin && labelled && { "data-label": originText(origin, actor) }),
    ...(change && { "data-change": change }),
    ...(unfold && { "data-fold": "", title: "Show the unchanged lines" }),
  };
}

const decorations = ViewPlugin.define(
  (view) => ({
    marks: decorate(view),
    update({ view, viewportChanged, startState, state }: ViewUpdate) {
      if (viewportChanged || startState.facet(stageLines) !== state.facet(stageLines)) this.marks = decorate(view);
    },
  }),
  { decorations: ({ marks }) => marks },
);

class OriginMarker extends GutterMarker {
  constructor(readonly origin: Origin) {
    super();
  }

  override eq(other: OriginMarker): boolean {
    return other.origin === this.origin;
  }

  override toDOM(): Node {
    const letter = document.createElement("span");
    letter.textContent = ORIGINS[this.origin].letter;
    letter.title = ORIGINS[this.origin].name;
    letter.dataset.origin = this.origin;
    return letter;
  }
}

export const originGutter = gutter({
  class: "origins",
  lineMarker({ state }, { from }) {
    const origin = state.facet(stageLines)[state.doc.lineAt(from).number - 1]?.origin;
    return origin ? new OriginMarker(origin) : null;
  },
  lineMarkerChange: ({ startState, state }) => startState.facet(stageLines) !== state.facet(stageLines),
});

const theme = EditorView.theme({
  ".key": { color: "var(--code-key)" },
  ".block": { color: "var(--code-block)" },
  ".string": { color: "var(--code-string)" },
  ".literal": { color: "var(--code-literal)" },
  ".comment": { color: "var(--muted)" },
  ".heading": { fontWeight: "700" },
  ".flag::after": {
    content: '"finding"',
    marginLeft: "12px",
    padding: "1px 7px",
    borderRadius: "9px",
    color: "var(--surface)",
    backgroundColor: "var(--warn)",
    font: "600 11px/1 var(--sans)",
  },
  ".alarm": { color: "var(--bad)", fontWeight: "700" },
  ...Object.fromEntries(
    Object.keys(ORIGINS).map((name) => [`[data-origin=${name}]`, { "--origin": `var(--${name})` }]),
  ),
  ".origins .cm-gutterElement": { width: "30px", padding: "2px 4px 0 10px" },
  ".origins span": {
    display: "block",
    borderRadius: "4px",
    color: "var(--surface)",
    backgroundColor: "var(--origin)",
    font: "700 10px/16px var(--sans)",
    textAlign: "center",
  },
  ".origins span[data-origin=config]": {
    color: "var(--muted)",
    backgroundColor: "transparent",
    boxShadow: "inset 0 0 0 1px var(--line)",
  },
  ".cm-line[data-origin]:not([data-origin=config], .lit)": {
    backgroundColor: "color-mix(in srgb, var(--origin) 7%, transparent)",
  },
  ".cm-line[data-label]::after": {
    content: "attr(data-label)",
    marginLeft: "16px",
    color: "var(--origin)",
    font: "500 11.5px/1 var(--sans)",
  },
  "[data-change=add]": { "--change": "var(--good)", backgroundColor: "var(--good-soft)" },
  "[data-change=remove]": { "--change": "var(--bad)", backgroundColor: "var(--bad-soft)" },
  "[data-change=edit]": { "--change": "var(--warn)" },
  "[data-change] .literal": { color: "var(--change)", fontWeight: "700" },
  "[data-fold]": { cursor: "pointer" },
  "[data-fold] .comment": { textDecoration: "underline dotted", textUnderlineOffset: "3px" },
  "[data-fold]:hover .comment": { color: "var(--accent)" },
});

export const stageDrawing = [decorations, theme];
