import type { Fix } from "../api/types";
import { resolveName } from "./names";
import { indexer } from "./offsets";
import type { Workspace } from "./workspace";

/** Returns the workspace with a fix applied. The fix must have been found for this very workspace. */
export function withFix(workspace: Workspace, fix: Fix): Workspace {
  if (!fix.edits?.length) return { ...workspace, providerVersion: fix.provider_version ?? workspace.providerVersion };
  const files = new Map(workspace.files);
  // From the end, so that an edit does not move those still to come.
  const edits = fix.edits.toSorted((a, b) => a.range.start.byte - b.range.start.byte).reverse();
  for (const { range, text: replacement } of edits) {
    const name = resolveName(workspace.root, range.filename);
    const text = files.get(name) ?? "";
    const indexOf = indexer(text);
    files.set(name, text.slice(0, indexOf(range.start.byte)) + replacement + text.slice(indexOf(range.end.byte)));
  }
  return { ...workspace, files };
}
