// Which part of the map is in view.
import type { Atlas, Region } from "./atlas";

/** The place in the middle of the view, and the zoom, at 1 of which the whole map fits. It suits a view of any size. */
export interface Camera {
  x: number;
  y: number;
  zoom: number;
}

export interface Size {
  width: number;
  height: number;
}

/** A place (x, y) is at the pixel (left + scale·x, top + scale·y). */
export interface Projection extends Size {
  scale: number;
  left: number;
  top: number;
}

export const MOST_ZOOM = 400;
const MARGIN = 20;
/** About as many labels as are easy to read at once. */
const LABELS_IN_VIEW = 30;

export function wholeMap({ box }: Atlas): Camera {
  return { x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2, zoom: 1 };
}

export function fittingScale({ box }: Atlas, { width, height }: Size): number {
  const fit = (pixels: number, span: number): number => Math.max(pixels - 2 * MARGIN, 1) / Math.max(span, 0.01);
  return Math.min(fit(width, box.right - box.left), fit(height, box.bottom - box.top));
}

export function project(atlas: Atlas, { x, y, zoom }: Camera, { width, height }: Size): Projection {
  const scale = zoom * fittingScale(atlas, { width, height });
  return { width, height, scale, left: width / 2 - scale * x, top: height / 2 - scale * y };
}

/** Its radius holds half of its points, and three times that nearly all. */
export function aimAtRegion({ box }: Atlas, { x, y, radius }: Region): Camera {
  const span = Math.min(box.right - box.left, box.bottom - box.top);
  return { x, y, zoom: Math.min(Math.max(span / (6 * radius) || 1, 1), 12) };
}

/** The finest level whose labels have room. It depends on the zoom alone, so that a drag never changes it. */
export function levelAt({ levels }: Atlas, zoom: number): number {
  return levels.findLastIndex(
    ({ regions }, level) => level === 0 || zoom >= Math.max(1.5 ** level, Math.sqrt(regions.length / LABELS_IN_VIEW)),
  );
}

export function pointsInView({ places }: Atlas, view: Projection, points: Uint32Array): Uint32Array {
  const { scale, left, top, width, height } = view;
  const seen = new Uint32Array(points.length);
  let count = 0;
  for (let index = 0; index < points.length; index++) {
    const point = points[index] ?? 0;
    const x = left + scale * (places[2 * point] ?? 0);
    const y = top + scale * (places[2 * point + 1] ?? 0);
    if (x >= 0 && x < width && y >= 0 && y < height) seen[count++] = point;
  }
  return seen.subarray(0, count);
}

/** The one of `points` nearest to a pixel, if it is within `reach`. A scan of 200,000 takes a millisecond. */
export function pointNear(
  { places }: Atlas,
  { scale, left, top }: Projection,
  points: Uint32Array,
  [x, y]: [number, number],
  reach: number,
): number | undefined {
  let nearest: number | undefined;
  let least = reach * reach;
  for (let index = 0; index < points.length; index++) {
    const point = points[index] ?? 0;
    const across = left + scale * (places[2 * point] ?? 0) - x;
    const down = top + scale * (places[2 * point + 1] ?? 0) - y;
    const distance = across * across + down * down;
    if (distance < least) [nearest, least] = [point, distance];
  }
  return nearest;
}

/** Zooms by a factor, and moves by shares of the view. */
export function moved(atlas: Atlas, camera: Camera, size: Size, { factor = 1, across = 0, down = 0 }): Camera {
  const { scale } = project(atlas, camera, size);
  const { left, top, right, bottom } = atlas.box;
  return {
    x: clamp(camera.x + (across * size.width) / scale, left, right),
    y: clamp(camera.y + (down * size.height) / scale, top, bottom),
    zoom: clamp(camera.zoom * factor, 1, MOST_ZOOM),
  };
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}
