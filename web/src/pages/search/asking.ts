// What a search's address asks for.

import { type Params, type Route, relink } from "../../shell/route";
import type { Arguments } from "../../types";
import { filtersOf } from "../../ui/conditions";

const FIRST_HITS = 20;
export const MOST_HITS = 500;

/** A group belongs to one list of hits, so any change of the search leaves it. */
export const AFRESH: Params = { group: "", k: "" };

export function isAsked({ query }: Route): boolean {
  return ["q", "pasted", "doc", "topic", "yes"].some((key) => query.has(key));
}

export function wantedHits({ query }: Route): number {
  return Math.min(MOST_HITS, Number(query.get("k")) || FIRST_HITS);
}

export function searchArguments(route: Route, text: string): Arguments["search"] {
  const { query } = route;
  return {
    query: text || null,
    doc: query.getAll("doc"),
    topic: query.getAll("topic"),
    relevant: query.getAll("yes"),
    not_relevant: query.getAll("no"),
    ...filtersOf(route),
    within: query.getAll("within"),
    plain: query.has("plain"),
    unfold: query.has("unfold"),
    method: query.get("method") as Arguments["search"]["method"], // the server checks it
    k: wantedHits(route),
  };
}

/** The same search with more, or fewer, like one hit. */
export function judged(route: Route, verdict: "yes" | "no", id: string): string {
  const others = (key: string): string[] => route.query.getAll(key).filter((other) => other !== id);
  return relink(route, { group: "", yes: others("yes"), no: others("no"), [verdict]: [...others(verdict), id] });
}

export function groupName(name: string): string {
  return name || "Others";
}
