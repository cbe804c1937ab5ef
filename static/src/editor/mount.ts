import { EditorView } from "@codemirror/view";

/**
 * Creates a view inside a shadow root. There CodeMirror styles itself through
 * adopted style sheets, which the content security policy allows; in the
 * document it would write a style element, which the policy forbids.
 */
export function mountView(host: HTMLElement): EditorView {
  const root = host.attachShadow({ mode: "open" });
  return new EditorView({ parent: root, root });
}
