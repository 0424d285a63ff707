import { type PlotOptions, plot } from "@observablehq/plot";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

export const ACCENT = "var(--accent)";

/** A picture as wide as its place. It is drawn again when `data` is another object. */
export function Drawn({ data, draw }: { data: unknown; draw: (width: number) => Element }): JSX.Element {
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
    if (width > 0) holder.current?.replaceChildren(draw(width));
  }, [width, data]);
  return <div class="chart" ref={holder} />;
}

export function Chart({
  label,
  data,
  options,
}: {
  label: string;
  data: unknown;
  options: () => PlotOptions;
}): JSX.Element {
  const draw = (width: number): Element => {
    const chart = plot({ width, height: 220, ariaLabel: label, ...options() });
    // Plot labels its groups "line" or "dot", which ARIA forbids on an element with no role.
    for (const group of chart.querySelectorAll("g[aria-label]")) group.removeAttribute("aria-label");
    return chart;
  };
  return <Drawn data={data} draw={draw} />;
}
