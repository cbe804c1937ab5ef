import { signal } from "@preact/signals";

/** A message about what just happened, which stays until it is dismissed or the next edit. */
export interface Notice {
  text: string;
  isProblem?: boolean;
  action?: { label: string; run: () => void };
}

export const notice = signal<Notice | undefined>(undefined);

export function complain(text: string): void {
  notice.value = { text, isProblem: true };
}
