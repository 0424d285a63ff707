// What the map shows, in a sentence or two.
import { documents, say } from "../../shell/wording";
import type { Topic } from "../../types";
import { listed, percent } from "../../ui/format";
import { type Atlas, allPoints, countByRegion } from "./atlas";
import type { Lighting } from "./lighting";

/** As "“a” (40%) and “b” (12%)". */
function largestTopics(atlas: Atlas, byId: Map<string, Topic>, level: number, points: Uint32Array): string[] {
  const counts = countByRegion(atlas, level, points);
  return (atlas.levels[level]?.regions ?? [])
    .map(({ id }, index) => ({ name: byId.get(id)?.name, count: counts[index] ?? 0 }))
    .filter(({ name, count }) => name && count > 0)
    .sort((a, b) => b.count - a.count)
    .slice(0, 2)
    .map(({ name, count }) => `“${name}” (${percent(count / points.length)})`);
}

export function conclusionOf(atlas: Atlas, byId: Map<string, Topic>, lighting: Lighting): string {
  const { points, query, topic, selection, isCut } = lighting;
  if (lighting.isLoading) return "Looking…";
  if (points?.length === 0) return say("No document fits. Take away the search, a filter or the selection.");
  const finest = atlas.levels.length - 1;
  const largest = largestTopics(atlas, byId, points ? finest : 0, points ?? allPoints(atlas.count));
  const topics =
    largest.length === 0 || topic?.level === finest + 1
      ? ""
      : ` The largest ${largest.length === 1 ? "topic" : "topics"}${points ? " among them" : ""}: ${listed(largest)}.`;
  if (!points) return `${documents(atlas.count)}, each a dot near those most like it.${topics}`;
  const count = documents(points.length);
  const within = `${topic ? ` in “${topic.name}”` : ""}${selection && query ? " in the selection" : ""}`;
  if (query) return `${isCut ? `The ${count} that best match` : `${count} found for`} “${query}”${within}.${topics}`;
  const verb = selection ? " selected" : topic ? "" : " under these filters";
  return `${count}${verb}${within}, ${percent(points.length / atlas.count)} of all.${topics}`;
}
