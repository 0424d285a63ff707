import type { JSX } from "preact";
import { useState } from "preact/hooks";

export function ThemeButton(): JSX.Element {
  const [theme, setTheme] = useState(
    localStorage.getItem("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light"),
  );
  document.documentElement.dataset.theme = theme;
  const other = theme === "dark" ? "light" : "dark";
  const toggle = (): void => {
    localStorage.setItem("theme", other);
    setTheme(other);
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
