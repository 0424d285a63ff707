// Topics and documents on a plane.

import type { Figure } from "../types";
import { percent } from "../ui/format";
import {
  type Canvas,
  type Drawing,
  element,
  linked,
  recordsOf,
  shortened,
  type TopicRow,
  text,
  widthOf,
  wrapped,
} from "./drawing";

interface Placed extends TopicRow {
  x: number;
  y: number;
}

interface Label {
  name: string;
  x: number;
  y: number;
  /** Of what it names. */
  radius: number;
}

/** Earlier labels come first, and one that would cover another is left out. Sides are −1 for over, 0 and 1. */
function placeLabels(labels: Label[], canvas: Canvas, height: number, sides: number[]): Element[] {
  const [size, line, room] = [11.5, 13, 124];
  const taken: { x: number; y: number; across: number; down: number }[] = [];
  return labels.flatMap(({ name, x, y, radius }) => {
    const [first = "", ...rest] = wrapped(name, room, size);
    const lines = rest.length > 0 ? [first, shortened(rest.join(" "), room, size)] : [first];
    const across = Math.max(...lines.map((each) => widthOf(each, size))) / 2 + 3;
    const down = (lines.length * line) / 2 + 1;
    const box = sides
      .map((side) => ({
        x: Math.min(Math.max(x, across), canvas.width - across),
        y: Math.min(Math.max(y + side * (radius + down), down), height - down),
        across,
        down,
      }))
      .find((a) => taken.every((b) => Math.abs(a.x - b.x) > across + b.across || Math.abs(a.y - b.y) > down + b.down));
    if (!box) return [];
    taken.push(box);
    const marks = (): Element[] =>
      lines.map((each, row) => text(box.x, box.y + (row + 0.5 - lines.length / 2) * line, each, { size }));
    // The halo is a copy, as many editors of SVG know no paint-order.
    const halo = { stroke: canvas.paper, "stroke-width": 3.5, "stroke-linejoin": "round", opacity: 0.8 };
    const style = { "text-anchor": "middle", "pointer-events": "none" };
    return [element("g", style, element("g", { ...halo, "aria-hidden": "true" }, ...marks()), ...marks())];
  });
}

function heightFor({ width }: Canvas): number {
  return Math.min(640, 1.25 * width);
}

export function drawTopics(figure: Figure, canvas: Canvas): Drawing {
  const rows = recordsOf<Placed & { size: number; share: number }>(figure);
  const height = Math.min(heightFor(canvas), 240 + 20 * rows.length);
  const labels = rows.map((row) => ({
    ...row,
    x: row.x * canvas.width,
    y: row.y * height,
    radius: Math.max(2, Math.min(canvas.width, height) * Math.sqrt(row.share / 6 / Math.PI)),
  }));
  const circles = labels.map(({ topic, name, colour, share, x, y, radius }) => {
    const style = { fill: colour, "fill-opacity": 0.4, stroke: colour };
    const circle = element(
      "circle",
      { cx: x, cy: y, r: radius, ...style },
      element("title", {}, `${name}: ${percent(share)}`),
    );
    return linked(canvas.link?.("topic", topic), circle);
  });
  return { height, marks: [...circles, ...placeLabels(labels, canvas, height, [0, 1, -1])] };
}

export function drawDocuments(figure: Figure, canvas: Canvas): Drawing {
  const rows = recordsOf<Placed & { label: string | null; id?: string; title?: string }>(figure);
  const height = heightFor(canvas);
  const scale = (axis: "x" | "y", length: number): ((value: number) => number) => {
    const values = rows.map((row) => row[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return (value) => 14 + (length - 28) * (high > low ? (value - low) / (high - low) : 0.5);
  };
  const [across, down] = [scale("x", canvas.width), scale("y", height)];
  const dots = rows.toReversed().map(({ x, y, colour, name, id, title }) => {
    const tip = element("title", {}, [title, name ?? "No main topic"].filter(Boolean).join(" · "));
    const dot = element("circle", { cx: across(x), cy: down(y), r: 2.8, fill: colour, "fill-opacity": 0.7 }, tip);
    return linked(id && canvas.link?.("document", id), dot);
  });
  const labels = rows.flatMap(({ label, x, y }) =>
    label ? [{ name: label, x: across(x), y: down(y), radius: 6 }] : [],
  );
  return { height, marks: [...dots, ...placeLabels(labels.slice(0, 60), canvas, height, [-1, 1, 0])] };
}
