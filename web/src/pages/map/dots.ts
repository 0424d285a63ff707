// Draws the points into the canvas's pixels. Remote desktops have no GPU, and without one this is far quicker than
// WebGL or a canvas call for each point.
import type { Atlas } from "./atlas";
import type { Projection } from "./camera";

/** Points in the order of drawing. One has the colour `palette[codes[point]]`. */
export interface Layer {
  points: Uint32Array;
  codes: Uint16Array;
  palette: Uint32Array;
  /** In the page's pixels. */
  radius: number;
  opacity: number;
}

/** As an image holds it, from "#rrggbb" or "rgb(r, g, b)". */
export function pixelOf(colour: string): number {
  const [red = 0, green = 0, blue = 0] = colour.startsWith("#")
    ? [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16))
    : (colour.match(/[\d.]+/g) ?? []).map(Number);
  return (0xff000000 | (blue << 16) | (green << 8) | red) >>> 0;
}

/** Drawn in their own order, the last file or the latest year would cover the others. */
export function shuffled(points: Uint32Array): Uint32Array {
  const order = points.slice();
  for (let index = order.length - 1, random = 1; index > 0; index--) {
    random = (Math.imul(random, 1664525) + 1013904223) >>> 0;
    const other = Math.floor((random / 2 ** 32) * (index + 1));
    const point = order[index] ?? 0;
    order[index] = order[other] ?? 0;
    order[other] = point;
  }
  return order;
}

/** Dots grow as they part, so they cover about the same share of the view, and cost the same, at any zoom. */
export function radiusFor(count: number, zoom: number, { width, height }: Projection): number {
  return Math.min(Math.max(0.2 * zoom ** 0.7 * Math.sqrt((width * height) / count), 0.6), 4.5);
}

/** A disc with a smooth edge: its pixels' offsets in the image, and their opacities out of 256. */
function stampOf(radius: number, opacity: number, width: number): { offsets: Int32Array; weights: Int32Array } {
  const [offsets, weights]: [number[], number[]] = [[], []];
  const reach = Math.ceil(radius);
  for (let y = -reach; y <= reach; y++) {
    for (let x = -reach; x <= reach; x++) {
      const covered = Math.min(radius + 0.5 - Math.hypot(x, y), 1);
      if (covered < 0.15) continue;
      offsets.push(y * width + x);
      weights.push(Math.round(256 * opacity * covered));
    }
  }
  return { offsets: Int32Array.from(offsets), weights: Int32Array.from(weights) };
}

function drawLayer(image: ImageData, { places }: Atlas, view: Projection, layer: Layer): void {
  const { width, height } = image;
  const { points, codes, palette } = layer;
  const pixels = new Int32Array(image.data.buffer);
  const density = width / view.width;
  const [scale, left, top] = [density * view.scale, density * view.left, density * view.top];
  const { offsets, weights } = stampOf(density * layer.radius, layer.opacity, width);
  const edge = Math.ceil(density * layer.radius);
  for (let index = 0; index < points.length; index++) {
    const point = points[index] ?? 0;
    const x = left + scale * (places[2 * point] ?? 0);
    const y = top + scale * (places[2 * point + 1] ?? 0);
    if (!(x >= edge && x < width - edge && y >= edge && y < height - edge)) continue;
    const centre = (y | 0) * width + (x | 0);
    const colour = palette[codes[point] ?? 0] ?? 0;
    for (let part = 0; part < offsets.length; part++) {
      const at = centre + (offsets[part] ?? 0);
      const weight = weights[part] ?? 0;
      const under = pixels[at] ?? 0;
      // Red and blue are a byte apart, so one product blends both.
      const redBlue = Math.imul(colour & 0xff00ff, weight) + Math.imul(under & 0xff00ff, 256 - weight);
      const green = (colour & 0xff00) * weight + (under & 0xff00) * (256 - weight);
      pixels[at] = 0xff000000 | ((redBlue >>> 8) & 0xff00ff) | ((green >>> 8) & 0xff00);
    }
  }
}

const MANY_POINTS = 50_000;
const REST_MILLISECONDS = 200;
const images = new WeakMap<HTMLCanvasElement, ImageData>();

function drawAt(density: number, canvas: HTMLCanvasElement, atlas: Atlas, view: Projection, layers: Layer[]): void {
  const [width, height] = [Math.round(density * view.width), Math.round(density * view.height)];
  let image = images.get(canvas);
  if (image?.width !== width || image.height !== height) {
    image = new ImageData(width, height);
    images.set(canvas, image);
    Object.assign(canvas, { width, height });
  }
  new Uint32Array(image.data.buffer).fill(pixelOf(getComputedStyle(canvas).backgroundColor));
  for (const layer of layers) drawLayer(image, atlas, view, layer);
  canvas.getContext("2d", { alpha: false })?.putImageData(image, 0, 0);
}

/** Many dots on a dense screen are drawn coarsely first, and sharply at rest. What it returns calls that off. */
export function drawDots(canvas: HTMLCanvasElement, atlas: Atlas, view: Projection, layers: Layer[]): () => void {
  const sharp = Math.min(devicePixelRatio, 2);
  const first = atlas.count > MANY_POINTS ? Math.min(sharp, 1) : sharp;
  drawAt(first, canvas, atlas, view, layers);
  const timer = first < sharp ? setTimeout(drawAt, REST_MILLISECONDS, sharp, canvas, atlas, view, layers) : undefined;
  return () => clearTimeout(timer);
}
