import { jsonLanguage } from "@codemirror/lang-json";
import { yamlLanguage } from "@codemirror/lang-yaml";
import type { Extension } from "@codemirror/state";
import { NodeType, type ParseWrapper, Tree } from "@lezer/common";
import { hclLanguage } from "codemirror-lang-hcl";

/** More than the server accepts, and far less than the call stack holds. */
const DEEPEST_TREE = 500;

/**
 * Leaves text that nests very deeply without a syntax tree. The parser and the
 * highlighter recurse, and an editor that has overflowed the stack takes no more edits.
 */
const withinStack: ParseWrapper = (parse, input) => ({
  advance() {
    const plain = () => new Tree(NodeType.none, [], [], parse.stoppedAt ?? input.length);
    try {
      const tree = parse.advance();
      return tree && isDeeperThan(tree, DEEPEST_TREE) ? plain() : tree;
    } catch {
      return plain(); // browsers disagree on the type of an overflow
    }
  },
  stopAt: (position) => parse.stopAt(position),
  get parsedPos() {
    return parse.parsedPos;
  },
  get stoppedAt() {
    return parse.stoppedAt;
  },
});

/** It does not look into the leaves, each of which packs the nodes of a kilobyte at most. */
function isDeeperThan(tree: Tree, depth: number): boolean {
  return depth < 0 || tree.children.some((child) => child instanceof Tree && isDeeperThan(child, depth - 1));
}

export const hcl = hclLanguage.configure({ wrap: withinStack });
const yaml = yamlLanguage.configure({ wrap: withinStack });
const json = jsonLanguage.configure({ wrap: withinStack });

export function languageOf(name: string): Extension {
  if (/\.(tf|tofu|tfvars|hcl)$/.test(name)) return [hcl, hcl.data.of({ indentOnInput: /^\s*\}$/ })];
  if (/\.ya?ml$/.test(name)) return yaml;
  return name.endsWith(".json") ? json : [];
}
