// The colours are the page's custom properties, which reach into a shadow root.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

export const codeTheme = EditorView.theme({
  "&": { height: "100%", color: "var(--text)", backgroundColor: "var(--surface)", fontSize: "var(--code-size)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6", fontVariantLigatures: "none" },
  ".cm-content": { padding: "10px 0", caretColor: "var(--text)" },
  ".cm-line": { padding: "0 14px 0 10px" },
  ".cm-gutters": { color: "var(--muted)", backgroundColor: "var(--surface)", border: "none" },
  "::selection": { backgroundColor: "var(--selection)" },
  ".cm-line.lit": { backgroundColor: "var(--lit)", boxShadow: "inset 3px 0 var(--accent)" },
  ".cm-panels": { color: "var(--text)", backgroundColor: "var(--raised)", fontFamily: "var(--sans)" },
  ".cm-panels-bottom": { borderTop: "1px solid var(--line)" },
  ".cm-textfield, .cm-button": {
    color: "var(--text)",
    background: "var(--surface)",
    border: "1px solid var(--edge)",
    borderRadius: "4px",
    fontSize: "12px",
  },
  ".cm-panel.cm-search [name=close]": { color: "var(--text)" },
  ".cm-searchMatch": { backgroundColor: "var(--warn-soft)", outline: "1px solid var(--warn)" },
});

const underline = (colour: string, style: string) => ({
  backgroundImage: "none",
  textDecoration: `underline ${style} ${colour}`,
  textUnderlineOffset: "4px",
  textDecorationSkipInk: "none",
});

const marker = (colour: string, glyph: string) => ({
  content: "normal",
  width: "14px",
  height: "14px",
  marginTop: "1px",
  borderRadius: "50%",
  color: "var(--surface)",
  backgroundColor: colour,
  font: "700 10px/14px var(--sans)",
  textAlign: "center",
  "&::before": { content: `"${glyph}"` },
});

export const editingTheme = [
  EditorView.theme({
    ".cm-lineNumbers .cm-gutterElement": { minWidth: "28px", padding: "0 6px 0 0" },
    ".cm-placeholder": { color: "var(--muted)" },
    "&.cm-focused .cm-matchingBracket": { backgroundColor: "var(--selection)" },
    ".cm-foldPlaceholder": { color: "var(--muted)", backgroundColor: "var(--raised)", borderColor: "var(--edge)" },
    ".cm-tooltip": {
      color: "var(--text)",
      backgroundColor: "var(--surface)",
      border: "1px solid var(--edge)",
      borderRadius: "6px",
      boxShadow: "var(--shadow)",
      overflow: "hidden",
    },
    ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono)", maxHeight: "16em" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { display: "flex", padding: "3px 10px" },
    ".cm-tooltip-autocomplete ul li[aria-selected]": { color: "var(--text)", backgroundColor: "var(--selection)" },
    ".cm-completionMatchedText": { textDecoration: "none", fontWeight: "700" },
    ".cm-completionDetail": {
      marginLeft: "auto",
      paddingLeft: "24px",
      color: "var(--muted)",
      font: "12px/16px var(--sans)",
    },
    ".cm-diagnostic": { maxWidth: "60ch", padding: "8px 12px", font: "13px/1.45 var(--sans)" },
    ".cm-lintRange-error": underline("var(--bad)", "wavy"),
    ".cm-lintRange-warning": underline("var(--warn)", "wavy"),
    ".cm-lintRange-info": underline("var(--muted)", "dotted"),
    ".cm-gutter-lint": { width: "22px" },
    ".cm-gutter-lint .cm-gutterElement": { padding: "2px 0 0 8px" },
    ".cm-lint-marker-error": marker("var(--bad)", "×"),
    ".cm-lint-marker-warning": marker("var(--warn)", "!"),
    ".cm-lint-marker-info": marker("var(--muted)", "i"),
    "&.cm-merge-b .cm-changedLine": { backgroundColor: "var(--good-soft)" },
    "&.cm-merge-b .cm-changedLine.lit": { backgroundColor: "var(--lit)" },
    ".cm-changedLine::before": { content: '"+"', position: "absolute", marginLeft: "-9px", color: "var(--good)" },
    ".cm-deletedChunk": { paddingLeft: "10px", color: "var(--bad)", backgroundColor: "var(--bad-soft)" },
    ".cm-deletedLine::before": { content: '"-"', position: "absolute", marginLeft: "-9px" },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.typeName, tags.keyword], color: "var(--code-block)" },
      { tag: tags.definition(tags.propertyName), color: "var(--code-key)" },
      { tag: [tags.string, tags.labelName], color: "var(--code-string)" },
      { tag: [tags.number, tags.bool, tags.null, tags.function(tags.variableName)], color: "var(--code-literal)" },
      { tag: tags.comment, color: "var(--muted)" },
    ]),
  ),
];
