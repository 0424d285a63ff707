// Sets of points, as the library takes them: a condition that holds a bit for each document.
import { polygonContains } from "d3-polygon";
import { draftOf, setDraft } from "../../shell/drafts";
import { type Atlas, allPoints, boxOf, placeOf, unpack } from "./atlas";

export type Outline = [x: number, y: number][];

/** How many selections Back can return to. Each takes a sixth of a byte for each document. */
const KEPT = 6;

export function pointsWithin(atlas: Atlas, outline: Outline): Uint32Array {
  const { left, top, right, bottom } = boxOf(outline.flat());
  return allPoints(atlas.count).filter((point) => {
    const [x, y] = placeOf(atlas, point);
    return x >= left && x <= right && y >= top && y <= bottom && polygonContains(outline, [x, y]);
  });
}

function prefixOf({ numbering }: Atlas): string {
  return `@points=${numbering}:`;
}

/** That a document is in one of the sets. */
export function conditionOf(atlas: Atlas, ...sets: Uint32Array[]): string {
  const bits = new Uint8Array(Math.ceil(atlas.count / 8));
  for (const points of sets)
    for (const point of points) bits[point >> 3] = (bits[point >> 3] ?? 0) | (1 << (point & 7));
  return prefixOf(atlas) + btoa(Array.from(bits, (byte) => String.fromCharCode(byte)).join(""));
}

export function pointsOf(atlas: Atlas, condition: string): Uint32Array {
  const bits = new Uint8Array(unpack(condition.slice(prefixOf(atlas).length)));
  return allPoints(atlas.count).filter((point) => (bits[point >> 3] ?? 0) & (1 << (point & 7)));
}

/** A selection is too long for the address, which has only the key that this gives. */
export function keepSelection(condition: string): string {
  const key = Math.random().toString(36).slice(2, 8);
  const keys = [...(draftOf<string[]>("map selections") ?? []), key];
  for (const old of keys.slice(0, -KEPT)) setDraft(`map selection ${old}`, null);
  setDraft("map selections", keys.slice(-KEPT));
  setDraft(`map selection ${key}`, condition);
  return key;
}

/** Null if it is forgotten, or was of other documents. */
export function keptSelection(atlas: Atlas, key: string): string | null {
  const condition = draftOf<string>(`map selection ${key}`);
  return condition?.startsWith(prefixOf(atlas)) ? condition : null;
}
