import { type PlotOptions, plot } from "@observablehq/plot";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

export const ACCENT = "var(--accent)";

/** A plot as wide as its place. It is drawn again when `data` is another object. */
export function Chart({
  label,
  data,
  options,
}: {
  label: string;
  data: unknown;
  options: () => PlotOptions;
}): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) =>
      requestAnimationFrame(() => setWidth(Math.floor(entry?.contentRect.width ?? 0))),
    );
    if (holder.current) observer.observe(holder.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (width > 0) holder.current?.replaceChildren(plot({ width, height: 220, ariaLabel: label, ...options() }));
  }, [width, data]);
  return <div class="chart" ref={holder} />;
}
