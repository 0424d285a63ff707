// From a figure's table to its picture, on the page and in a file.

import type { Figure } from "../types";
import { sentence } from "../ui/format";
import { type Canvas, type Drawing, element, FONT, moved, text, wrapped } from "./drawing";
import { drawDocuments, drawTopics } from "./maps";
import { drawGroups, drawTime } from "./shares";
import { drawTree } from "./tree";
import { drawWords } from "./words";

const DRAWERS: Record<Figure["kind"], (figure: Figure, canvas: Canvas) => Drawing> = {
  words: drawWords,
  topics: drawTopics,
  documents: drawDocuments,
  tree: drawTree,
  time: drawTime,
  groups: drawGroups,
};

function framed(width: number, { height, marks }: Drawing, label: string): SVGElement {
  const size = { width, height, viewBox: `0 0 ${width} ${height}` };
  return element(
    "svg",
    { ...size, "font-family": FONT, fill: "currentColor", role: "group", "aria-label": label },
    ...marks,
  );
}

export function captionOf({ caption, notes }: Figure): string {
  return [caption, ...notes.map(sentence)].join(" ");
}

export function onPage(figure: Figure, canvas: Canvas): SVGElement {
  return framed(canvas.width, DRAWERS[figure.kind](figure, canvas), figure.title);
}

/** With its title and caption, on white, and of one width whatever the window's. */
export function onPaper(figure: Figure): SVGElement {
  const [width, margin] = [920, 20];
  const body = DRAWERS[figure.kind](figure, { width, paper: "#fff" });
  const lines = wrapped(captionOf(figure), width);
  const marks = [
    text(0, 8, figure.title, { size: 16, weight: 600, room: width }),
    moved(0, 34, body.marks),
    ...lines.map((line, row) => text(0, body.height + 48 + 16 * row, line, { faint: true })),
  ];
  const whole = { width: width + 2 * margin, height: Math.ceil(body.height + 40 + 16 * lines.length + 2 * margin) };
  const paper = element("rect", { ...whole, fill: "#fff" });
  const picture = framed(whole.width, { ...whole, marks: [paper, moved(margin, margin, marks)] }, figure.title);
  picture.setAttribute("color", "#1d2329");
  return picture;
}

export function svgText(picture: SVGElement): string {
  return new XMLSerializer().serializeToString(picture).replace(/[^\P{Cc}\n]/gu, " ");
}

/** At three times its size, which prints sharp, or as large as a browser's canvas allows. */
export async function pngOf(picture: SVGElement): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svgText(picture))}`;
  await image.decode();
  const scale = Math.min(3, 16_000 / image.height);
  const canvas = new OffscreenCanvas(scale * image.width, scale * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
