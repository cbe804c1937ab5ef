import type { Schema, SchemaField } from "../api/types";
import type { OpenBlock } from "./context";

const META_ARGUMENTS: SchemaField[] = [
  { name: "count", type: "number" },
  { name: "for_each", type: "map or set" },
  { name: "depends_on", type: "list" },
  { name: "lifecycle", type: "block" },
];

const LIFECYCLE: SchemaField[] = [
  { name: "create_before_destroy", type: "bool" },
  { name: "prevent_destroy", type: "bool" },
  { name: "ignore_changes", type: "list" },
  { name: "replace_triggered_by", type: "list" },
];

const DYNAMIC: SchemaField[] = [
  { name: "for_each", type: "collection", required: true },
  { name: "iterator", type: "name" },
  { name: "content", type: "block", required: true },
];

/** Returns the types that may follow a keyword at the top of a file, with the indexes of their bodies. */
export function typesOf(schema: Schema, keyword: string): Map<string, number> {
  const types = keyword === "resource" ? schema.resources : keyword === "data" ? schema.data_sources : {};
  return new Map(Object.entries(types));
}

/** Returns what may be written inside the innermost of some blocks, and is not there yet. */
export function fieldsIn(schema: Schema, blocks: readonly OpenBlock[]): SchemaField[] {
  const [top, ...nested] = blocks;
  const bodyAt = (index: number | undefined) => schema.blocks[index ?? -1] ?? [];
  const resource = top && typesOf(schema, top.type).get(top.labels[0] ?? "");
  if (resource === undefined) return [];

  let fields = [...bodyAt(resource), ...META_ARGUMENTS];
  let content: SchemaField[] = [];
  for (const { type, labels } of nested) {
    const bodyOf = (name = "") => bodyAt(fields.find((field) => field.name === name)?.block);
    if (type === "dynamic") [fields, content] = [DYNAMIC, bodyOf(labels[0])];
    else if (fields === DYNAMIC) fields = type === "content" ? content : [];
    else fields = type === "lifecycle" && nested.length === 1 ? LIFECYCLE : bodyOf(type);
  }
  return fields.filter(({ name }) => !blocks.at(-1)?.attributes.includes(name));
}
