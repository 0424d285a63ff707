// Shortcuts, and the keyboard's place on the page.
import { useLayoutEffect } from "preact/hooks";
import { isCutOff } from "./api";

const FIELDS = "input:not([type=checkbox], [type=radio], [type=button]), textarea, select";

/** Single keys as shortcuts, except while the user types. A held key acts once, unless it is among `repeating`. */
export function useKeys(actions: Record<string, (() => void) | false | undefined>, repeating: string[] = []): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      // By the key's place too, so that they work in a Russian layout.
      const key = /^[^ -~]$/.test(event.key) ? event.code.replace(/^Key/, "").toLowerCase() : event.key;
      const action = actions[key];
      const isElsewhere = event.target instanceof Element && event.target.closest(`${FIELDS}, dialog`);
      if (!action || isElsewhere || isCutOff.value || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      if (!event.repeat || repeating.includes(key)) action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

/** Tab then goes on from there. */
export function focusArea(area: Element | null | undefined): void {
  if (!(area instanceof HTMLElement)) return;
  if (!area.hasAttribute("tabindex")) area.tabIndex = -1;
  area.focus({ preventScroll: true });
}

function nameOf(control: Element): string {
  return `${control.tagName} ${control.getAttribute("aria-label") ?? control.textContent}`;
}

/** When the focused control is drawn anew, its twin takes the focus; when it is gone, what held it. Escape leaves a field. */
export function keepFocus(): void {
  let focused: Element | undefined;
  let name = "";
  let holders: Element[] = [];
  addEventListener("focusin", (event) => {
    [focused, ...holders] = event.composedPath().filter((each) => each instanceof Element);
    name = focused ? nameOf(focused) : "";
  });
  new MutationObserver(() => {
    if (!focused || focused.isConnected || document.activeElement !== document.body) return;
    const holder = holders.find(({ isConnected }) => isConnected);
    const twins = [
      ...(holder?.querySelectorAll<HTMLElement>("a, button, input, select, textarea, summary") ?? []),
    ].filter((each) => nameOf(each) === name);
    // Among several, such as each hit's buttons, none is known to be the same.
    if (twins.length === 1) twins[0]?.focus({ preventScroll: true });
    else focusArea(holder);
  }).observe(document.body, { childList: true, subtree: true });
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !(event.target instanceof Element) || !event.target.matches(FIELDS)) return;
    if (event.target.closest("dialog")) return;
    event.preventDefault(); // a search box would lose its text
    focusArea(event.target.closest("form, section, main"));
  });
}
