// The API's results, under the names that the pages use. operations.ts is generated from the declarations.
import type { Overview as AnyOverview, MarkSummary, ModelInfo, TopicSummary } from "./operations";

export type * from "./operations";
export type Topic = TopicSummary;
export type Verdict = MarkSummary["verdict"];

/** Every page but the start has a model. */
export type Overview = AnyOverview & { info: { model: ModelInfo } };

export interface Job {
  number: number;
  operation: string;
  running: boolean;
  stage: string;
  fraction: number | null;
  failed: boolean;
  /** The number under which the server keeps its result. */
  result: number | null;
}
export interface Status {
  stamp: string;
  job: Job | null;
  /** Whether there is a model to show. Until then, the page is the start. */
  ready: boolean;
  /** The folder's name. Null until the user has named one. */
  workspace: string | null;
  documents: number;
  writable: boolean;
}
