// What was typed or ticked and is not yet saved. The server keeps it with the workspace, so it outlasts a reload, and a
// restart at another address.
import { signal } from "@preact/signals";
import { request, send } from "./api";

const drafts = signal<Record<string, unknown> | null>(null);
let unsent: Record<string, unknown> = {};
let isSending = false;

export async function loadDrafts(): Promise<void> {
  const kept = await request<Record<string, unknown>>("drafts").catch(() => ({}));
  drafts.value = { ...kept, ...unsent };
}

export function hasDrafts(): boolean {
  return drafts.value !== null;
}

/** One request at a time, so that an older text never overtakes a newer. What fails goes with the next. */
async function flush(isLast = false): Promise<void> {
  if ((isSending && !isLast) || Object.keys(unsent).length === 0) return;
  const sent = unsent;
  unsent = {};
  isSending = true;
  const body = JSON.stringify(sent);
  // A browser lets a request outlive its page only up to 64 KB.
  const answer = await send("drafts", { method: "POST", body, keepalive: body.length < 16_000 }).catch(() => null);
  isSending = false;
  if (answer) void flush();
  else unsent = { ...sent, ...unsent };
}

addEventListener("pagehide", () => flush(true));

export function draftOf<T>(key: string): T | null {
  return (drafts.value?.[key] as T | undefined) ?? null;
}

/** Null forgets it. */
export function setDraft(key: string, value: unknown): void {
  drafts.value = { ...drafts.peek(), [key]: value };
  unsent[key] = value;
  void flush();
}

/** Like useState. All pages of the workspace share the keys. */
export function useDraft<T>(key: string, initial: T): [T, (value: T | null) => void] {
  return [draftOf<T>(key) ?? initial, (value) => setDraft(key, value)];
}
