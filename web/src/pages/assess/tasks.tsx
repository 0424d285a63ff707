// An assessor's two tasks: find documents alone against the clock, and then judge everyone's finds blind.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { change, runJob } from "../../shell/actions";
import { call } from "../../shell/api";
import { useKeys } from "../../shell/keyboard";
import { useCall } from "../../shell/loading";
import { attempt } from "../../shell/notices";
import { isBusy } from "../../shell/status";
import { useShared } from "../../shell/workspace";
import type { AssessedQuery, PoolItem } from "../../types";
import { Form } from "../../ui/controls";
import { counted } from "../../ui/format";
import { Card, Empty, Load } from "../../ui/layout";
import { HitRow } from "../search/hit";

interface Task {
  assessor: string;
  query: AssessedQuery;
}
interface Attempt {
  start: number;
  words: string;
  found: string[];
}

function Timer({ start }: { start: number }): JSX.Element {
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, Math.floor((now - start) / 1000));
  return (
    <strong role="timer" class="number">
      {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
    </strong>
  );
}

export function FindTask({ assessor, query }: Task): JSX.Element {
  const { version } = useShared();
  // Kept outside the page, since the assessor leaves it to read documents.
  const key = JSON.stringify([assessor, query.id]);
  const [state, setState] = useState<Attempt | null>(JSON.parse(sessionStorage.getItem(key) ?? "null"));
  const [saved, setSaved] = useState("");
  const keep = (next: Attempt | null): void => {
    sessionStorage.setItem(key, JSON.stringify(next));
    setState(next);
  };
  const hits = useCall(
    "search",
    state?.words ? { query: state.words, method: "bm25", k: 30, unfold: true } : null,
    version,
  );
  if (!state) {
    return (
      <Card title="Find the documents about the query">
        <p>
          {saved ||
            "Search by keywords, as you would anywhere, and tick what is relevant. The clock runs until you finish."}
        </p>
        <button type="button" class="primary" onClick={() => keep({ start: Date.now(), words: "", found: [] })}>
          Start
        </button>
      </Card>
    );
  }
  const toggle = (id: string): void =>
    keep({
      ...state,
      found: state.found.includes(id) ? state.found.filter((other) => other !== id) : [...state.found, id],
    });
  const finish = (): void =>
    attempt(async () => {
      await change("assess_found", {
        assessor,
        query: query.id,
        documents: state.found,
        seconds: (Date.now() - state.start) / 1000,
      });
      setSaved(`Saved ${counted(state.found.length, "document")}. Starting again replaces them.`);
      keep(null);
    });
  return (
    <Card
      title={`${state.found.length} found`}
      tools={
        <>
          <Timer start={state.start} />
          <button type="button" class="primary" onClick={finish}>
            Finish
          </button>
        </>
      }
    >
      <Form onSubmit={(field) => keep({ ...state, words: field("words") })}>
        <input name="words" class="grow" aria-label="Keywords" placeholder="Keywords" defaultValue={state.words} />
        <button type="submit">Search</button>
      </Form>
      {state.words && (
        <Load from={hits}>
          {(result) =>
            result.hits.length === 0 ? (
              <Empty>{result.message}</Empty>
            ) : (
              result.hits.map((hit, index) => (
                <HitRow key={hit.id} hit={{ ...hit, topics: [] }} rank={index + 1}>
                  <label class="row">
                    <input type="checkbox" checked={state.found.includes(hit.id)} onChange={() => toggle(hit.id)} />{" "}
                    relevant
                  </label>
                </HitRow>
              ))
            )
          }
        </Load>
      )}
    </Card>
  );
}

const GRADES = ["Not relevant", "Relevant", "Very relevant"];

export function JudgeTask({ assessor, query }: Task): JSX.Element {
  const busy = isBusy();
  const [items, setItems] = useState<PoolItem[] | null>(null);
  const [position, setPosition] = useState(0);
  const [isSaving, setSaving] = useState(false);
  const item = items?.[position];
  const start = (): void =>
    attempt(async () => {
      // There is one job at a time, and an assessor need not wait for a training.
      if (await (busy ? call : runJob)("assess_pool"))
        setItems((await call("assess_sheet", { assessor, query: query.id })).items);
    });
  const grade = (grades: number): void => {
    if (!item || isSaving) return;
    setSaving(true);
    attempt(() =>
      call("assess_judge", { assessor, queries: query.id, documents: item.document, grades })
        .then(() => setPosition(position + 1))
        .finally(() => setSaving(false)),
    );
  };
  const back = (): void => setPosition(Math.max(0, position - 1));
  useKeys({ ...Object.fromEntries(GRADES.map((_, value) => [value, () => grade(value)])), ArrowLeft: back });
  if (!items) {
    return (
      <Card title="Judge what was found">
        <p>
          You will see every method's first hits and what other assessors found, in an order that tells nothing of their
          origin.
        </p>
        <button type="button" class="primary" onClick={start}>
          Start judging
        </button>
      </Card>
    );
  }
  const tools = (
    <>
      <button type="button" aria-disabled={position === 0} onClick={back}>
        Back <kbd>←</kbd>
      </button>
      {item &&
        GRADES.map((text, value) => (
          <button key={text} type="button" aria-disabled={isSaving} onClick={() => grade(value)}>
            {text} <kbd>{value}</kbd>
          </button>
        ))}
    </>
  );
  return (
    <Card title={item ? `${position + 1} of ${items.length}` : "Done"} tools={tools}>
      {item ? (
        <>
          <h3>{item.title}</h3>
          <div class="text">{item.text.slice(0, 200_000)}</div>
        </>
      ) : (
        <Empty>You have judged everything for this query.</Empty>
      )}
    </Card>
  );
}
