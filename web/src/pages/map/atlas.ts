// The documents' places, as the library packs them. A point is a document's number.
import type { Results } from "../../types";

type Places = Results["map_places"];
export type Region = Places["levels"][number]["topics"][number];

export interface Atlas {
  /** Names the documents' numbers, and differs once documents come or go. */
  numbering: string;
  /** Differs once old points have moved. */
  layout: string;
  count: number;
  /** x₀, y₀, x₁, y₁, … */
  places: Float32Array;
  /** For each point, its topic's index at the finest level, or one past the last if it has none. */
  leaves: Uint16Array;
  /** From broad to fine. `ofLeaf` has an entry for no topic too, which is again one past the last. */
  levels: { regions: Region[]; ofLeaf: number[] }[];
  box: Box;
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function unpack(base64: string): ArrayBuffer {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes.buffer;
}

export function boxOf(places: ArrayLike<number>): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let index = 0; index < places.length; index += 2) {
    const x = places[index] ?? 0;
    const y = places[index + 1] ?? 0;
    left = Math.min(left, x);
    right = Math.max(right, x);
    top = Math.min(top, y);
    bottom = Math.max(bottom, y);
  }
  return { left, top, right, bottom };
}

export function atlasOf(packed: Places): Atlas {
  const places = new Float32Array(unpack(packed.places));
  const noLeaf = packed.levels.at(-1)?.topics.length ?? 0;
  return {
    numbering: packed.numbering,
    layout: packed.layout,
    count: packed.documents,
    places,
    leaves: new Uint16Array(unpack(packed.leaves)).map((leaf) => Math.min(leaf, noLeaf)),
    levels: packed.levels.map(({ topics, of_leaf }) => ({
      regions: topics,
      ofLeaf: [...of_leaf, -1].map((index) => (index < 0 ? topics.length : index)),
    })),
    box: boxOf(places),
  };
}

export function placeOf({ places }: Atlas, point: number): [x: number, y: number] {
  return [places[2 * point] ?? 0, places[2 * point + 1] ?? 0];
}

/** For each of a level's regions, and last for no topic, how many of the points it has. */
export function countByRegion(atlas: Atlas, level: number, points: Uint32Array): number[] {
  const { regions = [], ofLeaf = [] } = atlas.levels[level] ?? {};
  const counts = new Array<number>(regions.length + 1).fill(0);
  for (let index = 0; index < points.length; index++) {
    const region = ofLeaf[atlas.leaves[points[index] ?? 0] ?? 0] ?? 0;
    counts[region] = (counts[region] ?? 0) + 1;
  }
  return counts;
}

export function allPoints(count: number): Uint32Array {
  const points = new Uint32Array(count);
  for (let point = 0; point < count; point++) points[point] = point;
  return points;
}
