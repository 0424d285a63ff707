// What all pages know of the workspace.
import { createContext } from "preact";
import { useContext, useMemo, useRef } from "preact/hooks";
import type { LevelSummary, Overview, Topic } from "../types";
import { type Loading, useCall } from "./loading";
import type { Route } from "./route";

export interface Shared {
  overview: Overview;
  topics: Topic[];
  levels: LevelSummary[];
  byId: Map<string, Topic>;
  /** Differs after any change of the workspace. */
  stamp: string;
  /** Differs when the model, the documents or their topics do; a mark leaves it alone. */
  version: string;
}

export const SharedContext = createContext<Shared | null>(null);

export function useShared(): Shared {
  const shared = useContext(SharedContext);
  if (!shared) throw new Error("No workspace is open.");
  return shared;
}

export function useWorkspace(stamp: string): Loading<Shared> {
  const about = useCall("overview", {}, stamp);
  const list = useCall("topics", { documents: 0 }, stamp);
  // The two change together: with a new version and the old list, a page would ask for a topic that is gone.
  const shown = useRef({ about, list });
  if (about.state === list.state) shown.current = { about, list };
  const { about: overview, list: listed } = shown.current;
  return useMemo(() => {
    if (!overview.value || !listed.value) return { error: overview.error ?? listed.error };
    const { info } = overview.value as Overview;
    const { topics, levels } = listed.value;
    const sizes = topics.reduce((hash, { size, share }) => (31 * hash + size + Math.round(1e9 * share)) % 2 ** 40, 0);
    const value: Shared = {
      overview: overview.value as Overview,
      topics,
      levels,
      byId: new Map(topics.map((topic) => [topic.id, topic])),
      stamp: overview.state ?? "",
      version: `${info.model.version} ${info.documents} ${sizes}`,
    };
    return { value };
  }, [overview, listed]);
}

export function finestLevel({ overview }: Shared): number {
  return overview.info.model.levels.length;
}

export function levelOf(shared: Shared, route: Route): number {
  const asked = Number(route.query.get("level"));
  return Number.isInteger(asked) && asked >= 1 && asked <= finestLevel(shared) ? asked : finestLevel(shared);
}

export function subjectsOf({ topics }: Shared, level: number): Topic[] {
  return topics.filter((topic) => topic.level === level && !topic.background);
}

/** Those that are alive, the largest first. */
export function bySize(shared: Shared, level: number): Topic[] {
  return subjectsOf(shared, level)
    .filter(({ dead }) => !dead)
    .sort((a, b) => b.size - a.size || b.share - a.share);
}
