// Nothing acts twice. These guards hold for the whole page, so that no control needs its own.

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Drops the second click of a double click, which may land on an item that the user has not seen, and the repeats of a
 * held Enter or Space. A control with `data-repeats`, such as a zoom button, takes them all. A control that is off has
 * `aria-disabled`, since `disabled` would drop the keyboard's focus.
 */
export function actOnce(): void {
  const control = ({ target }: Event, selector: string): Element | null =>
    target instanceof Element && !target.closest("[data-repeats]") ? target.closest(selector) : null;
  addEventListener(
    "click",
    (event) => {
      const isOff = event.target instanceof Element && event.target.closest("[aria-disabled=true]");
      if (
        isOff ||
        (event.detail > 1 && control(event, "a, button, summary, label:has([type=checkbox]), [type=checkbox]"))
      )
        swallow(event);
    },
    { capture: true },
  );
  addEventListener(
    "keydown",
    (event) => {
      const pressed = { Enter: "a, button, input, summary", " ": "button, [type=checkbox], summary" }[event.key];
      if (event.repeat && pressed && control(event, pressed)) swallow(event);
    },
    { capture: true },
  );
}
