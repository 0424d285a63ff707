// Follows the workspace, which the command, Python or another page may change at any time.
import { signal } from "@preact/signals";
import type { Status } from "../types";
import { request } from "./api";

export const status = signal<Status | null>(null);

let asked = 0;
let answered = 0;

export async function refresh(): Promise<Status> {
  const turn = ++asked;
  const next = await request<Status>("status");
  if (turn > answered && JSON.stringify(next) !== JSON.stringify(status.peek())) status.value = next;
  answered = Math.max(answered, turn);
  return next;
}

export async function followStatus(): Promise<void> {
  if (!document.hidden || !status.peek()) await refresh().catch(() => {}); // `isCutOff` tells the user
  setTimeout(followStatus, status.peek()?.job?.running ? 300 : 1500);
}

export function isBusy(): boolean {
  return status.value?.job?.running ?? false;
}
