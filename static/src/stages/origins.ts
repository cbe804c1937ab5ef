import type { Origin } from "../api/types";

/** Each origin has a letter as well as a colour. */
export const ORIGINS: Record<Origin, { letter: string; name: string }> = {
  config: { letter: "Y", name: "yours" },
  "provider-default": { letter: "P", name: "provider default" },
  "server-default": { letter: "S", name: "server default" },
  admission: { letter: "A", name: "admission" },
  controller: { letter: "C", name: "controller" },
};

export function originText(origin: Origin, actor?: string): string {
  return actor ? `${ORIGINS[origin].name}: ${actor}` : ORIGINS[origin].name;
}
