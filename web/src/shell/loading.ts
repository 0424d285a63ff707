// How a page asks for what it shows.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Arguments, Results } from "../types";
import { call, isCutOff, type Operation } from "./api";

export interface Loading<T> {
  value?: T;
  error?: Error;
  /** The state that this answers for. */
  state?: string;
}

const NOTHING = {};
const answers = new Map<string, Promise<unknown>>();

/** Asks again when `state` changes, and shows the old answer meanwhile. A null question asks nothing. */
export function useAnswer<T>(question: string | null, state: string, ask: () => Promise<T>): Loading<T> {
  const [answer, setAnswer] = useState<Loading<T> & { question?: string }>({});
  useEffect(() => {
    if (question === null || isCutOff.value) return;
    const key = question + state;
    const asked = answers.get(key) ?? ask();
    answers.set(key, asked);
    for (const old of [...answers.keys()].slice(0, -40)) answers.delete(old);
    let wanted = true;
    asked.then(
      (value) => wanted && setAnswer({ question, state, value: value as T }),
      (error: Error) => {
        answers.delete(key);
        if (wanted && !isCutOff.value) setAnswer({ question, state, error });
      },
    );
    return () => {
      wanted = false;
    };
  }, [question, state, isCutOff.value]);
  return answer.question === question ? answer : NOTHING;
}

/** The same, of an operation. Null arguments ask nothing. */
export function useCall<O extends Operation>(
  operation: O,
  given: Arguments[O] | null,
  state: string,
): Loading<Results[O]> {
  return useAnswer(given && JSON.stringify([operation, given]), state, () => call(operation, given ?? undefined));
}

/** While a new question is asked, the last answer stays, so that the page does not shrink and lose its scroll. */
export function useLast<T>(asked: Loading<T>): Loading<T> & { isOld?: boolean } {
  const last = useRef<T>();
  if (asked.value !== undefined || asked.error) last.current = asked.value;
  return asked.value !== undefined || asked.error ? asked : { value: last.current, isOld: true };
}
