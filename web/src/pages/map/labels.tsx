// The topics' names over the map. Each lies wholly in view, and one that would touch a larger topic's is left out.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { useShared } from "../../shell/workspace";
import { type Atlas, type Box, countByRegion, placeOf } from "./atlas";
import { type Projection, pointsInView } from "./camera";

const FONT = '600 12.5px/15px system-ui, "Segoe UI", "Noto Sans", sans-serif';
const [LINE_HEIGHT, LINE_WIDTH, MOST_LINES, PADDING, GAP] = [15, 120, 4, 5, 5];
/** A topic with this share of the points in view is named even when its centre is out of sight. */
const NOTABLE_SHARE = 0.04;

const ruler = document.createElement("canvas").getContext("2d");
const wrapped = new Map<string, { lines: string[]; width: number }>();

function widthOf(text: string): number {
  if (ruler) ruler.font = FONT;
  return Math.ceil(ruler?.measureText(text).width ?? 0);
}

function wrap(name: string): { lines: string[]; width: number } {
  const known = wrapped.get(name);
  if (known) return known;
  const lines: string[] = [];
  // Chinese has no spaces, and an address may be wider than a phone.
  for (const word of name.match(/\S{1,20}\s*/gu) ?? []) {
    const longer = (lines.at(-1) ?? "") + word;
    if (lines.length > 0 && widthOf(longer.trim()) <= LINE_WIDTH) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  if (lines.length > MOST_LINES) lines.splice(MOST_LINES - 1, Infinity, `${lines[MOST_LINES - 1]?.trim()}…`);
  const made = { lines, width: Math.max(0, ...lines.map((line) => widthOf(line.trim()))) };
  wrapped.set(name, made);
  return made;
}

function touches(a: Box, b: Box): boolean {
  return a.left < b.right + GAP && b.left < a.right + GAP && a.top < b.bottom + GAP && b.top < a.bottom + GAP;
}

/** For each notable region, the middle of its points in view. Medians, since a mean may fall between two islands. */
function middlesInView(atlas: Atlas, level: number, view: Projection, points: Uint32Array): Map<number, number[]> {
  const seen = pointsInView(atlas, view, points).subarray(0, 2000); // they are shuffled
  const byRegion = Map.groupBy(seen, (point) => atlas.levels[level]?.ofLeaf[atlas.leaves[point] ?? 0] ?? 0);
  const median = (own: number[], axis: number): number =>
    Float32Array.from(own, (point) => placeOf(atlas, point)[axis] ?? 0).sort()[own.length >> 1] ?? 0;
  const notable = [...byRegion].filter(([, own]) => own.length >= NOTABLE_SHARE * seen.length);
  return new Map(notable.map(([region, own]) => [region, [median(own, 0), median(own, 1)]]));
}

interface Props {
  atlas: Atlas;
  level: number;
  view: Projection;
  /** The topics with most of these are named first, and those with none faintly. */
  lit: Uint32Array;
}

export function Labels({ atlas, level, view, lit }: Props): JSX.Element {
  const { byId } = useShared();
  const ranked = useMemo(() => {
    const counts = countByRegion(atlas, level, lit);
    return (atlas.levels[level]?.regions ?? [])
      .map((region, index) => ({ ...region, index, count: counts[index] ?? 0 }))
      .filter(({ size }) => size > 0)
      .sort((a, b) => b.count - a.count || b.size - a.size);
  }, [atlas, level, lit]);
  const middles = middlesInView(atlas, level, view, lit);
  const pixelAt = ([x = Number.NaN, y = Number.NaN]: number[]): [number, number] | undefined => {
    const [across, down] = [view.left + view.scale * x, view.top + view.scale * y];
    return across >= 0 && across <= view.width && down >= 0 && down <= view.height ? [across, down] : undefined;
  };

  const taken: Box[] = [];
  const labels: JSX.Element[] = [];
  for (const { id, x, y, index, count } of ranked) {
    if (labels.length >= Math.max(8, (view.width * view.height) / 16_000)) break;
    const [topic, pixel] = [byId.get(id), pixelAt([x, y]) ?? pixelAt(middles.get(index) ?? [])];
    if (!topic || !pixel) continue;
    const { lines, width: textWidth } = wrap(topic.name);
    const [width, height] = [textWidth + 2 * PADDING, lines.length * LINE_HEIGHT + 2];
    const within = (start: number, room: number): number => Math.round(Math.max(Math.min(start, room - 2), 2));
    const left = within(pixel[0] - width / 2, view.width - width);
    const box = [0.5, 1, 0] // on the spot, above it, below it
      .map((lift) => within(pixel[1] - lift * height, view.height - height))
      .map((top) => ({ left, top, right: left + width, bottom: top + height }))
      .find((tried) => !taken.some((other) => touches(tried, other)));
    if (!box) continue;
    taken.push(box);
    labels.push(
      <span key={id} class={count === 0 ? "faint" : undefined} style={{ width, translate: `${left}px ${box.top}px` }}>
        {lines.map((line) => line.trim()).join("\n")}
      </span>,
    );
  }
  return (
    <div class="map-labels" style={{ font: FONT }}>
      {labels}
    </div>
  );
}
