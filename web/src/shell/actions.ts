// Changes of the workspace, quick and long.
import { effect, untracked } from "@preact/signals";
import type { Arguments, Job, Results } from "../types";
import { call, type Operation, request } from "./api";
import { attempt, notify } from "./notices";
import { jobWords } from "./operation_words";
import { link, route } from "./route";
import { refresh, status } from "./status";

let lastChange: Promise<unknown> = Promise.resolve();

/** Keys may come faster than the answers, and a workspace takes one change at a time. */
function inTurn<T>(action: () => Promise<T>): Promise<T> {
  const next = lastChange.then(action, action);
  lastChange = next;
  return next;
}

/** A quick change, after which the pages show the new state. */
export function change<O extends Operation>(operation: O, given?: Arguments[O]): Promise<Results[O]> {
  return inTurn(async () => {
    const result = await call(operation, given);
    await refresh();
    return result;
  });
}

const cancelled = new Set<number>();
/** The jobs whose results a page is waiting for, and that page. */
const awaited = new Map<number, string>();

/**
 * A long call, which shows its progress. Null if it was cancelled. The user may be on another page when it ends, and
 * then gets a notice that links to the result; so never navigate after it, unless `useIsHere` says yes.
 */
export async function runJob<O extends Operation>(operation: O, given?: Arguments[O]): Promise<Results[O] | null> {
  return awaitJob(() => request<Job>(`jobs/${operation}`, { ...given }));
}

/** The same, for a job that another route starts. */
export async function awaitJob<T>(start: () => Promise<Job>): Promise<T | null> {
  const { page } = route.peek();
  const started = await inTurn(start);
  awaited.set(started.number, page);
  seenRunning = started.number;
  for (;;) {
    await request("job/state"); // it waits a little for the end
    const { job } = await refresh();
    if (job?.number !== started.number || (cancelled.has(job.number) && !job.running)) return null;
    if (!job.running) return request("job");
  }
}

export function cancelJob(job: Job): Promise<unknown> {
  cancelled.add(job.number);
  return request("job/cancel", {});
}

let seenRunning = 0;

function announce(job: Job): void {
  const page = awaited.get(job.number);
  const { done, page: home } = jobWords(job.operation);
  if (cancelled.has(job.number)) {
    notify({ text: "Cancelled." });
  } else if (job.failed) {
    if (page === undefined) attempt(() => request("job")); // or else the page that waits shows the failure
  } else if (page !== route.peek().page) {
    const address = home ? link(home) : job.result ? link("result", String(job.result)) : undefined;
    notify({ text: done, link: address ? ["See the result", address] : undefined });
  }
}

/** Tells of each job that ends out of sight, even if it began before a reload or in another tab. */
export function announceJobs(): void {
  effect(() => {
    const job = status.value?.job;
    if (job?.running) seenRunning = job.number;
    if (!job || job.running || job.number !== seenRunning) return;
    seenRunning = 0;
    untracked(() => announce(job));
  });
}
