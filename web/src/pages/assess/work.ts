// What the views of an assessment share.
import { link } from "../../shell/route";
import type { QueryProgress } from "../../types";

export interface Work {
  assessor: string;
  query: QueryProgress;
  queries: QueryProgress[];
}

export function taskLink(task: "find" | "judge", assessor: string, query: QueryProgress): string {
  return link("assess", task, { query: query.id, assessor });
}

/** By that person, or with no name by anyone. */
export function isGraded(query: QueryProgress, assessor = ""): boolean {
  return query.is_pooled && (assessor ? query.to_grade.length === 0 : query.graded_hits === query.hits);
}

/** The first thing that is left for that person, or else the results. */
export function nextStep(assessor: string, queries: QueryProgress[]): [text: string, address: string] {
  const query = queries.find((each) => !isGraded(each, assessor));
  if (!query) return ["See the results", link("assess", "results", { assessor })];
  return query.found || query.graded.length > 0
    ? ["Go on grading", taskLink("judge", assessor, query)]
    : ["Work on the next query", taskLink("find", assessor, query)];
}

export function shortened(text: string, length: number): string {
  const letters = [...text];
  return letters.length > length ? `${letters.slice(0, length).join("")}…` : text;
}

export function clock(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}
