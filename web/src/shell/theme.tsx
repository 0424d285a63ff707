import { effect, signal } from "@preact/signals";
import type { JSX } from "preact";

const system = matchMedia("(prefers-color-scheme: dark)");

function wanted(): string {
  return localStorage.getItem("theme") ?? (system.matches ? "dark" : "light");
}

/** The system's, until the user chooses. */
export const theme = signal(wanted());
system.addEventListener("change", () => {
  theme.value = wanted();
});
effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

export function ThemeButton(): JSX.Element {
  const other = theme.value === "dark" ? "light" : "dark";
  const toggle = (): void => {
    localStorage.setItem("theme", other);
    theme.value = other;
  };
  return (
    <button
      type="button"
      class="quiet"
      onClick={toggle}
      aria-label={`Use the ${other} theme`}
      title={`Use the ${other} theme`}
    >
      ◐
    </button>
  );
}
