// What all figures are drawn with. Each is one SVG that needs no style sheet, so that it can be saved as it is.
import { type PlotOptions, plot } from "@observablehq/plot";
import type { Figure } from "../types";

export const FONT = 'system-ui, "Segoe UI", Helvetica, Arial, sans-serif';

export interface Canvas {
  width: number;
  /** The colour behind the figure. Its ink is currentColor. */
  paper: string;
  /** Where a click on a topic or a document leads. */
  link?: (page: "topic" | "document", id: string) => string;
}

export interface Drawing {
  height: number;
  marks: Element[];
}

export interface TopicRow {
  topic: string;
  name: string;
  colour: string;
}

export function recordsOf<Row>({ columns, rows }: Figure): Row[] {
  return rows.map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]])) as Row);
}

type Attributes = Record<string, string | number | undefined>;

export function element(tag: string, attributes: Attributes, ...children: (Node | string)[]): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) made.setAttribute(name, typeof value === "number" ? `${+value.toFixed(2)}` : value);
  }
  // XML cannot hold control characters.
  made.append(...children.map((child) => (typeof child === "string" ? child.replace(/\p{Cc}/gu, " ") : child)));
  return made;
}

export function moved(x: number, y: number, marks: Element[]): SVGElement {
  return element("g", { transform: `translate(${x},${y})` }, ...marks);
}

/** It is no stop for the Tab key, since a figure may have thousands and a list has the same links. */
export function linked(href: string | undefined, mark: Element): Element {
  return href ? element("a", { href, tabindex: -1 }, mark) : mark;
}

const ruler = document.createElement("canvas").getContext("2d");

export function widthOf(text: string, size = 12, weight = 400): number {
  if (!ruler) return 0.6 * size * text.length;
  ruler.font = `${weight} ${size}px ${FONT}`;
  return ruler.measureText(text).width;
}

export function shortened(text: string, room: number, size = 12, weight = 400): string {
  if (widthOf(text, size, weight) <= room) return text;
  const characters = [...text].slice(0, 200);
  while (characters.length > 1 && widthOf(`${characters.join("")}…`, size, weight) > room) characters.pop();
  return `${characters.join("").trimEnd()}…`;
}

export function wrapped(text: string, room: number, size = 12, weight = 400): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && widthOf(longer, size, weight) <= room) lines[lines.length - 1] = longer;
    else lines.push(shortened(word, room, size, weight));
  }
  return lines;
}

interface TextStyle {
  size?: number;
  weight?: number;
  anchor?: "middle" | "end";
  faint?: boolean;
  /** It is cut to this width, and whole in its tip. */
  room?: number;
}

/** One line, whose middle is at y. */
export function text(x: number, y: number, words: string, style: TextStyle = {}): SVGElement {
  const { size = 12, weight, anchor, faint, room = Infinity } = style;
  const shown = shortened(words, room, size, weight);
  const attributes = { "font-size": size, "font-weight": weight, "text-anchor": anchor };
  const tip = shown === words ? [] : [element("title", {}, words)];
  return element("text", { x, y: y + 0.35 * size, ...attributes, opacity: faint ? 0.72 : undefined }, shown, ...tip);
}

/** A plot's marks, without its own SVG and style sheet. */
export function plotted(options: PlotOptions): Element {
  const marks = [...plot({ ...options, figure: false }).children].filter((child) => child.tagName !== "style");
  for (const mark of marks) mark.removeAttribute("aria-label");
  return element("g", { "font-size": 10.5, "text-anchor": "middle" }, ...marks);
}

/** A grid with a panel for each topic. */
export function panels<Row extends TopicRow>(
  rows: Row[],
  canvas: Canvas,
  least: number,
  draw: (own: Row[], width: number) => Drawing,
): Drawing {
  const [gap, heading] = [22, 24];
  const topics = [...Map.groupBy(rows, (row) => row.topic).values()];
  const columns = Math.max(1, Math.min(topics.length, Math.floor((canvas.width + gap) / (least + gap))));
  const width = (canvas.width + gap) / columns - gap;
  const drawings = topics.map((own) => draw(own, width));
  const step = Math.max(0, ...drawings.map(({ height }) => height)) + heading + 14;
  const marks = topics.map(([first], index) => {
    const title = text(0, 9, first?.name ?? "", { size: 12.5, weight: 600, room: width });
    return moved((index % columns) * (width + gap), Math.floor(index / columns) * step, [
      linked(first && canvas.link?.("topic", first.topic), title),
      moved(0, heading, drawings[index]?.marks ?? []),
    ]);
  });
  return { height: Math.ceil(topics.length / columns) * step, marks };
}
