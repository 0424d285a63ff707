// The API's results, under the names that the pages use. operations.ts is generated from the declarations.
import type { Overview as AnyOverview, MarkSummary, ModelInfo, TopicSummary } from "./operations";

export type * from "./operations";
export type Topic = TopicSummary;
export type Verdict = MarkSummary["verdict"];

/** The workbench opens only a workspace that has a model. */
export type Overview = AnyOverview & { info: { model: ModelInfo } };

export interface Job {
  number: number;
  running: boolean;
  stage: string;
  fraction: number | null;
}
export interface Status {
  stamp: string;
  job: Job | null;
}
