// Verdicts, and the names and notes that are typed. Those are a draft until they are saved with the topic's mark.
import { signal } from "@preact/signals";
import { change } from "../../shell/actions";
import { draftOf, setDraft } from "../../shell/drafts";
import { attempt } from "../../shell/notices";
import { isBusy } from "../../shell/status";
import type { Verdict } from "../../types";

export interface Typed {
  name?: string;
  note?: string;
}

/** The marks that are on their way. Until they arrive, no one can tell what Undo would take back. */
export const unsaved = signal(0);
const sent = new WeakSet<Typed>();

export function typedOn(topic: string): Typed | null {
  return draftOf<Typed>(`review ${topic}`);
}

export function type(topic: string, typed: Typed): void {
  setDraft(`review ${topic}`, { ...typedOn(topic), ...typed });
}

/** Saves a verdict and whatever is typed on the topic, as one step of the history. During a job the draft waits. */
export async function saveMark(topic: string, verdict?: Verdict): Promise<void> {
  const draft = typedOn(topic);
  const typed = draft && !sent.has(draft) ? draft : null;
  if (isBusy() || (!typed && !verdict)) return;
  if (typed) sent.add(typed);
  unsaved.value++;
  await attempt(async () => {
    await change("mark", { topics: topic, verdict, ...typed });
    if (typed && typedOn(topic) === typed) setDraft(`review ${topic}`, null);
  });
  if (typed) sent.delete(typed);
  unsaved.value--;
}
