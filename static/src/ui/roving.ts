/** Moves along a group of tabs or radio buttons with the arrow keys, Home and End, and picks the one reached. */
export function rove(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>("[role=tab], [role=radio]")];
  const at = items.findIndex((item) => item === event.target);
  const moves: Record<string, number> = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: items.length - 1 };
  const next = items[moves[event.key] ?? -1];
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.click();
}
