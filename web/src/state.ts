// What all pages know, and how they load the rest.
import { createContext } from "preact";
import { useContext, useEffect, useLayoutEffect, useState } from "preact/hooks";
import { call, type Operation } from "./api";
import type { Arguments, LevelSummary, Overview, Results, Topic } from "./types";

export interface Shared {
  overview: Overview;
  topics: Topic[];
  levels: LevelSummary[];
  byId: Map<string, Topic>;
  /** Differs after any change of the workspace. */
  stamp: string;
  /** Differs when the model or the documents do. */
  version: string;
  busy: boolean;
  /** Runs a user's action, and shows its failure. */
  attempt: (action: () => Promise<unknown>) => void;
}

export const SharedContext = createContext<Shared | null>(null);

export function useShared(): Shared {
  const shared = useContext(SharedContext);
  if (!shared) throw new Error("No workspace is open.");
  return shared;
}

export function finestLevel({ overview }: Shared): number {
  return overview.info.model.levels.length;
}

export function subjectsOf({ topics }: Shared, level: number): Topic[] {
  return topics.filter((topic) => topic.level === level && !topic.background);
}

export interface Loading<T> {
  value?: T;
  error?: Error;
  /** The state that this answers for. */
  state?: string;
}

const answers = new Map<string, Promise<unknown>>();

/** Asks again when `state` changes, and shows the old answer meanwhile. Null arguments ask nothing. */
export function useCall<O extends Operation>(
  operation: O,
  given: Arguments[O] | null,
  state: string,
): Loading<Results[O]> {
  const question = JSON.stringify([operation, given]);
  const [answer, setAnswer] = useState<Loading<Results[O]> & { question?: string }>({});
  useEffect(() => {
    if (!given) return;
    const key = question + state;
    const asked = answers.get(key) ?? call(operation, given);
    answers.set(key, asked);
    for (const old of [...answers.keys()].slice(0, -40)) answers.delete(old);
    let wanted = true;
    asked.then(
      (value) => wanted && setAnswer({ question, state, value: value as Results[O] }),
      (error: Error) => {
        answers.delete(key);
        if (wanted) setAnswer({ question, state, error });
      },
    );
    return () => {
      wanted = false;
    };
  }, [question, state]);
  return answer.question === question ? answer : {};
}

/** Single keys as shortcuts, except while the user types. */
export function useKeys(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const action = actions[event.key];
      const isTyping =
        event.target instanceof Element && event.target.matches("input:not([type=checkbox]), textarea, select");
      if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

export function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index + 1);
}
