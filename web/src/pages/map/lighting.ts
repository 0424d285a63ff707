// Which documents are lit: those that pass the selection, the topic, the filters and the search together.
import { useMemo } from "preact/hooks";
import { type Loading, useCall } from "../../shell/loading";
import type { Route } from "../../shell/route";
import { useShared } from "../../shell/workspace";
import type { Topic } from "../../types";
import { filtersOf } from "../../ui/conditions";
import { type Atlas, unpack } from "./atlas";
import { conditionOf, keptSelection, pointsOf } from "./selection";

export interface Lighting {
  query: string;
  topic?: Topic;
  /** As a condition. */
  selection: string | null;
  /** Null while nothing narrows the map, or the answer is on its way. The best hits come first. */
  points: Uint32Array | null;
  isLoading: boolean;
  /** Whether there may be more hits than these. */
  isCut: boolean;
  error?: Error;
  notes: string[];
}

const MOST_HITS = 1000;

/** The documents that the address names as `hit`, as a selection. */
function useHits(atlas: Atlas, route: Route): Loading<string> & { isLoading: boolean } {
  const ids = route.query.getAll("hit");
  const { value, error } = useCall("map_matches", ids.length > 0 ? { numbering: atlas.numbering, ids } : null, "");
  const condition = useMemo(() => value && conditionOf(atlas, new Uint32Array(unpack(value.points))), [atlas, value]);
  return { value: condition, error, isLoading: ids.length > 0 && !value && !error };
}

export function useLighting(atlas: Atlas, route: Route): Lighting {
  const { byId, version } = useShared();
  const [query = "", topicId = "", key = ""] = ["q", "topic", "selection"].map((name) => route.query.get(name) ?? "");
  const topic = byId.get(topicId);
  const hits = useHits(atlas, route);
  const selection = key ? keptSelection(atlas, key) : (hits.value ?? null);
  const { where } = filtersOf(route);
  const isAsked = Boolean(query || topic || where.length > 0);
  const given = {
    numbering: atlas.numbering,
    where: selection ? [...where, selection] : where,
    within: topic?.id,
    ...(query && { query, best: MOST_HITS }),
  };
  const { value, error } = useCall("map_matches", isAsked ? given : null, version);
  const points = useMemo(() => {
    if (isAsked) return value ? new Uint32Array(unpack(value.points)) : null;
    return selection ? pointsOf(atlas, selection) : null;
  }, [atlas, isAsked, value, selection]);
  const notes = [
    key && !selection && "That selection is no longer kept, or the documents have changed since. Select again",
    topicId && !topic && "The model no longer has that topic, so the map shows all",
    value?.message,
  ];
  return {
    query,
    topic,
    selection,
    points,
    isLoading: hits.isLoading || (isAsked && !value && !error),
    isCut: query !== "" && points?.length === MOST_HITS,
    error: error ?? hits.error,
    notes: notes.filter((note): note is string => Boolean(note)),
  };
}
