import { EditorView } from "@codemirror/view";

/** Scrolls a view so that a line shows. "visible" leaves the view alone if the line shows already. */
export function scrollToLine(view: EditorView, number: number, where: "start" | "center" | "visible"): void {
  const { from } = view.state.doc.line(Math.min(number, view.state.doc.lines));
  const { top, bottom } = view.lineBlockAt(from);
  const { scrollTop, clientHeight } = view.scrollDOM;
  if (where === "visible" && top >= scrollTop && bottom + view.defaultLineHeight <= scrollTop + clientHeight) return;
  view.dispatch({ effects: EditorView.scrollIntoView(from, { y: where === "start" ? "start" : "center" }) });
}

/** Keeps scrollToLine from scrolling the page too, which on a phone would pull it away from under the user. */
export const scrollingWithin = EditorView.scrollHandler.of((view, { head }, { y }) => {
  if (y === "nearest") return false; // The cursor, which the page should follow.
  view.scrollDOM.scrollTop = view.lineBlockAt(head).top - (y === "start" ? 0 : view.scrollDOM.clientHeight / 3);
  return true;
});
