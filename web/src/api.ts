// Calls the server.
import type { Arguments, Job, Results, Status } from "./types";

export type Operation = keyof Results;

const token = new URLSearchParams(location.search).get("token") ?? "";

async function request<T>(path: string, body?: object): Promise<T> {
  const options = {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${token}` },
    body: body && JSON.stringify(body),
  };
  const response = await fetch(path, options).catch(() => {
    throw new Error("The workbench does not answer. Is topicsmith serve still running?");
  });
  const result = await response.json();
  if (!response.ok) throw new Error(result.error);
  return result;
}

export async function call<O extends Operation>(operation: O, given?: Arguments[O]): Promise<Results[O]> {
  return request(`api/${operation}`, { ...given });
}

type Watcher = (status: Status | Error) => void;
const watchers = new Set<Watcher>();

/** Asks whether anyone has changed the workspace, and tells the watchers. */
async function refresh(): Promise<Status | Error> {
  const status = await request<Status>("status").catch((error: Error) => error);
  for (const watcher of watchers) watcher(status);
  return status;
}

export function watch(watcher: Watcher): () => void {
  watchers.add(watcher);
  void refresh();
  const timer = setInterval(() => document.hidden || refresh(), 1500);
  return () => {
    clearInterval(timer);
    watchers.delete(watcher);
  };
}

/** A quick change, after which the pages show the new state. */
export async function change<O extends Operation>(operation: O, given?: Arguments[O]): Promise<Results[O]> {
  const result = await call(operation, given);
  await refresh();
  return result;
}

const cancelled = new Set<number>();

/** A long call, which shows its progress. Null if it was cancelled. */
export async function runJob<O extends Operation>(operation: O, given?: Arguments[O]): Promise<Results[O] | null> {
  const { number } = await request<Job>(`jobs/${operation}`, { ...given });
  for (let wait = 50; ; wait = Math.min(2 * wait, 300)) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    const status = await refresh();
    if (status instanceof Error) throw status;
    if (status.job?.number !== number || (cancelled.has(number) && !status.job.running)) return null;
    if (!status.job.running) return request("job");
  }
}

export function cancelJob(job: Job): Promise<unknown> {
  cancelled.add(job.number);
  return request("job/cancel", {});
}
