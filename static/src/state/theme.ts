import { withStorage } from "../workspace/storage";

const KEY = "tfkube.v1.theme";

const systemTheme = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

export function restoreTheme(): void {
  document.documentElement.dataset.theme = withStorage(() => localStorage.getItem(KEY)) ?? "";
}

/** Switches between light and dark. Switching to the system's theme follows the system again. */
export function toggleTheme(): void {
  const { dataset } = document.documentElement;
  const shown = dataset.theme === "" ? systemTheme() : dataset.theme;
  const next = shown === "dark" ? "light" : "dark";
  const choice = next === systemTheme() ? "" : next;
  dataset.theme = choice;
  withStorage(() => localStorage.setItem(KEY, choice));
}
