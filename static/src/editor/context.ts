import { hcl } from "./languages";

/** A block that the cursor is in. */
export interface OpenBlock {
  type: string;
  labels: string[];
  /** The attributes that it has before the cursor. */
  attributes: string[];
}

const OPENERS = new Set(["{", "[", "(", "QuotedTemplateStart"]);
const CLOSERS = new Set(["}", "]", ")", "QuotedTemplateEnd"]);

/**
 * Returns the blocks that are open at the end of some HCL, outermost first, or
 * undefined if it ends inside an expression. Only the text before the cursor's
 * line is given, because a half-typed line misleads the parser about what follows.
 */
export function openBlocks(text: string): OpenBlock[] | undefined {
  const stack: (OpenBlock | undefined)[] = [];
  const read = ({ from, to }: { from: number; to: number }) => text.slice(from, to).replaceAll('"', "");
  hcl.parser.parse(text).iterate({
    enter({ name, node }) {
      if (name === "{" && node.parent?.name === "Block") {
        const [type = "", ...labels] = ["BlockType", "BlockLabel"]
          .flatMap((part) => node.parent?.getChildren(part) ?? [])
          .map(read);
        stack.push({ type, labels, attributes: [] });
      } else if (OPENERS.has(name)) {
        stack.push(undefined);
      } else if (CLOSERS.has(name)) {
        stack.pop();
      } else if (name === "Attribute" && node.firstChild) {
        stack.at(-1)?.attributes.push(read(node.firstChild));
      } else if (name === "HeredocTemplate") {
        if (node.getChildren("HeredocIdentifier").length < 2) stack.push(undefined);
        return false;
      }
      return true;
    },
  });
  return stack.every((block) => block !== undefined) ? stack : undefined;
}
