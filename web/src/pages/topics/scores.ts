// How good each topic of a level is. Both come later than the list, which does not wait for them.
import { useKeptResult, useKeptResults } from "../../shell/kept_results";
import { useCall } from "../../shell/loading";
import { useShared } from "../../shell/workspace";
import type { ScoreReport } from "../../types";

type Scores = Map<string, number>;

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
  const last = useKeptResults().value?.find((kept) => kept.operation === "score" && kept.arguments.level === level);
  const report = useKeptResult<ScoreReport>(last?.number).value?.result;
  return scoresOf(report?.model === model ? report : undefined, "stability");
}
