// An unfinished search of one person for one query. It is a draft, so it outlasts the page and the server.
import { useEffect, useRef, useState } from "preact/hooks";
import { draftOf, setDraft } from "../../shell/drafts";
import type { Work } from "./work";

export interface Found {
  id: string;
  title: string;
}
export interface Attempt {
  seconds: number;
  words: string;
  found: Found[];
}

export function attemptKey({ assessor, query }: Work): string {
  return `assess find ${JSON.stringify([assessor.toLowerCase(), query.id])}`;
}

export function updateAttempt(key: string, changes: Partial<Attempt>): void {
  const attempt = draftOf<Attempt>(key);
  if (attempt) setDraft(key, { ...attempt, ...changes });
}

/** The seconds spent so far. They run only while the task is on the page. */
export function useStopwatch(key: string): () => number {
  const zero = useRef(Date.now() - 1000 * (draftOf<Attempt>(key)?.seconds ?? 0));
  const seconds = (): number => Math.max(0.001, (Date.now() - zero.current) / 1000);
  const [, redraw] = useState(0);
  useEffect(() => {
    const keep = (): void => updateAttempt(key, { seconds: seconds() });
    const timers = [setInterval(() => redraw(Math.floor(seconds())), 250), setInterval(keep, 5000)];
    return () => {
      for (const timer of timers) clearInterval(timer);
      keep();
    };
  }, [key]);
  return seconds;
}
