// Back and reload return to a view as it was left: each entry of the browser's history keeps its scroll and controls.
import { batch, signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { currentRoute, route } from "./route";

type Values = Record<string, unknown>;

// The entry holds only a key into the tab's storage, since browsers limit how often an entry may be rewritten.
let entry = "";
let scroll = 0;
const values = signal<Values>({});

function store(): void {
  try {
    sessionStorage.setItem(entry, JSON.stringify({ scroll, values: values.peek() }));
  } catch {
    // It is full, and the older entries matter less than those to come.
    for (const key of Object.keys(sessionStorage)) if (key.startsWith("place ")) sessionStorage.removeItem(key);
  }
}

let stopRestoring = (): void => {};

/** The page grows as its answers come, so this tries again until it is tall enough or the user takes over. */
function restoreScroll(top: number): void {
  const growth = new ResizeObserver(() => scrollTo(0, top));
  const taken = new AbortController();
  const timer = setTimeout(() => stopRestoring(), 5000);
  stopRestoring = () => {
    growth.disconnect();
    taken.abort();
    clearTimeout(timer);
    stopRestoring = () => {};
    isRestoring = false;
  };
  isRestoring = true;
  growth.observe(document.body);
  for (const type of ["wheel", "keydown", "pointerdown"]) addEventListener(type, () => stopRestoring(), taken);
}

let isRestoring = false;
let hasReturned = false;

/** Whether the user came back to this view, whose scroll must then be left alone. */
export function isReturn(): boolean {
  return hasReturned;
}

function arrive(): void {
  if (entry) store();
  stopRestoring();
  const [from, to] = [route.peek(), currentRoute()];
  const isSameView = entry !== "" && from.page === to.page && from.item === to.item;
  entry = history.state?.entry ?? `place ${Math.random()}`;
  history.replaceState({ entry }, "");
  const kept: { scroll: number; values: Values } | null = JSON.parse(sessionStorage.getItem(entry) ?? "null");
  hasReturned = kept !== null;
  scroll = kept?.scroll ?? (isSameView ? scroll : 0);
  batch(() => {
    values.value = kept?.values ?? (isSameView ? values.peek() : {});
    route.value = to;
  });
  if (kept && scroll > 0) restoreScroll(scroll);
  else if (kept || !isSameView) scrollTo(0, 0);
}

export function followPlaces(): void {
  history.scrollRestoration = "manual";
  arrive();
  addEventListener("hashchange", arrive);
  addEventListener("pagehide", store);
  const noteScroll = (): void => {
    if (!isRestoring && history.state?.entry === entry) scroll = scrollY;
  };
  addEventListener("scroll", noteScroll);
  addEventListener("click", noteScroll, { capture: true }); // a scroll is told a frame late
}

/** Like useState, for a control that is not worth an address. A new address of the same view inherits it. */
export function usePlace<T>(name: string, initial: T): [T, (value: T) => void] {
  const set = (value: T): void => {
    values.value = { ...values.peek(), [name]: value };
  };
  return [name in values.value ? (values.value[name] as T) : initial, set];
}

/** Tells, after an `await`, whether the component is still shown. */
export function useIsHere(): () => boolean {
  const isHere = useRef(true);
  useEffect(
    () => () => {
      isHere.current = false;
    },
    [],
  );
  return () => isHere.current;
}
