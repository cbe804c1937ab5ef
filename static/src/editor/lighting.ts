import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

/** Lights the lines with these numbers, which ascend, and no others. */
export const light = StateEffect.define<readonly number[]>();

const litLine = Decoration.line({ class: "lit" });

export const lighting = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(lit, { effects, changes, newDoc }) {
    const numbers = effects.findLast((effect) => effect.is(light))?.value;
    if (!numbers) return lit.map(changes);
    return Decoration.set(
      numbers.filter((n) => n >= 1 && n <= newDoc.lines).map((n) => litLine.range(newDoc.line(n).from)),
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Calls back with the number of the line under the mouse or, when the cursor moves, under the cursor. */
export function onPointing(point: (line: number | undefined, view: EditorView) => void): Extension {
  const cursorLine = ({ state }: EditorView) => state.doc.lineAt(state.selection.main.head).number;
  return [
    EditorView.domEventHandlers({
      mousemove({ clientY }, view) {
        const height = clientY - view.documentTop;
        const block = view.lineBlockAtHeight(height);
        point(height > block.bottom ? undefined : view.state.doc.lineAt(block.from).number, view);
      },
      mouseleave(_, view) {
        point(view.hasFocus ? cursorLine(view) : undefined, view);
      },
    }),
    EditorView.updateListener.of(({ view, selectionSet }) => {
      if (selectionSet && view.hasFocus) point(cursorLine(view), view);
    }),
  ];
}

export function lineNumbersFrom(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}

/** Scrolls a view, but never the page, so that a line shows. */
export function scrollToLine(view: EditorView, number: number, where: "top" | "middle" | "visible"): void {
  view.requestMeasure({
    read: () => view.lineBlockAt(view.state.doc.line(Math.min(number, view.state.doc.lines)).from),
    write({ top, bottom }) {
      const scroller = view.scrollDOM;
      const shows =
        top >= scroller.scrollTop && bottom + 2 * view.defaultLineHeight <= scroller.scrollTop + scroller.clientHeight;
      if (where === "top") scroller.scrollTop = top;
      else if (where === "middle" || !shows) scroller.scrollTop = top - scroller.clientHeight / 3;
    },
  });
}
