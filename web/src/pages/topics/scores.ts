// How good each topic of a level is. Both come later than the list, which does not wait for them.
import { request } from "../../shell/api";
import { useAnswer, useCall } from "../../shell/loading";
import { status } from "../../shell/status";
import { useShared } from "../../shell/workspace";
import type { ScoreReport } from "../../types";

export type Scores = Map<string, number>;

function scoresOf(report: ScoreReport | undefined, measure: string): Scores {
  return new Map(report?.topics.flatMap(({ id, scores }) => (scores[measure] == null ? [] : [[id, scores[measure]]])));
}

export function useCoherence(level: number): Scores {
  const { overview, version } = useShared();
  const measures = overview.ordered ? "npmi" : "document_npmi";
  return scoresOf(useCall("score", overview.info.documents > 0 ? { level, measures } : null, version).value, measures);
}

/** By rank, since good topics of short texts score under bad ones of long texts. */
export function coherenceInWords(scores: Scores): Map<string, string> {
  const ranked = [...scores].sort(([, a], [, b]) => a - b);
  const words = ["looser", "typical", "typical", "tighter"];
  return new Map(ranked.map(([id], rank) => [id, words[Math.floor((4 * (rank + 0.5)) / ranked.length)] ?? ""]));
}

/** It takes three trainings, so it is a job, and this finds the result that the server has kept. */
export function useStability(level: number): Scores {
  const model = String(useShared().overview.info.model.version);
  const find = async (): Promise<ScoreReport | undefined> => {
    const kept = await request<{ number: number; operation: string; arguments: { level?: number } }[]>("results");
    const numbers = kept.filter((each) => each.operation === "score" && each.arguments.level === level);
    if (numbers.length === 0) return undefined;
    const last = Math.max(...numbers.map(({ number }) => number));
    const { result } = await request<{ result: ScoreReport }>(`results/${last}`);
    return result.model === model ? result : undefined;
  };
  return scoresOf(useAnswer(`stability ${level} ${model}`, String(status.value?.job?.result), find).value, "stability");
}
