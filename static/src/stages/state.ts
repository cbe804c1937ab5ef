import type { Change, Resource } from "../api/types";
import { bodyLines } from "./hcl";
import { blank, comment, type Line, quote } from "./line";
import { Provenance } from "./provenance";

/** Returns the state that the provider reads back, which the plan starts from. */
export function stateLines({ address, type, name, change }: Change, resource: Resource | undefined): Line[] {
  const heading: Line = { ...comment(address, "heading"), address, range: resource?.range };
  if (!change.before) return [heading, comment("is not in the state until this plan is applied"), blank()];
  return [
    heading,
    {
      tokens: [
        ["resource", "block"],
        [` ${quote(type)} ${quote(name)}`, "string"],
        [" {", "plain"],
      ],
    },
    ...bodyLines(change.before, [], 4).map(attributeLinker(address, resource)),
    { tokens: [["}", "plain"]] },
    blank(),
  ];
}

/** Returns a function that links a line, by its attribute, to the HCL and to the object's field. */
export function attributeLinker(address: string, resource: Resource | undefined): (line: Line) => Line {
  const provenance = new Provenance(resource?.fields ?? [], ({ attribute }) => attribute);
  return ({ tokens, attribute, range, change, unfold }) => {
    const found = attribute && provenance.at(attribute);
    return { tokens, attribute, change, unfold, address, field: found?.path, range: found?.range ?? range };
  };
}
