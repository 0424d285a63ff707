// The results of finished jobs, which the server keeps with the workspace.
import { request } from "./api";
import { type Loading, useAnswer } from "./loading";
import { status } from "./status";

export interface Kept {
  number: number;
  operation: string;
  arguments: Record<string, unknown>;
  /** The history's step after it. */
  step: number;
  time: number;
}

/** Newest first. */
export function useKeptResults(): Loading<Kept[]> {
  return useAnswer("results", `${status.value?.stamp} ${status.value?.job?.result}`, async () =>
    (await request<Kept[]>("results")).toSorted((a, b) => b.number - a.number),
  );
}

/** It is asked for again after any change, since an erasure wipes it. */
export function useKeptResult<T>(number: number | string | undefined): Loading<Kept & { result: T }> {
  const path = number === undefined ? null : `results/${encodeURIComponent(number)}`;
  return useAnswer(path, status.value?.stamp ?? "", () => request(path ?? ""));
}

/** The newest of these operations; null if there is none. */
export function useLastResult<T>(...operations: string[]): Loading<(Kept & { result: T }) | null> {
  const list = useKeptResults();
  const last = list.value?.find(({ operation }) => operations.includes(operation));
  const kept = useKeptResult<T>(last?.number);
  return last ? kept : { error: list.error, value: list.value && null };
}
