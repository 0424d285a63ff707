// The first task: to find documents alone, by keywords, against the clock.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { change } from "../../shell/actions";
import { draftOf, setDraft } from "../../shell/drafts";
import { useCall } from "../../shell/loading";
import { usePlace } from "../../shell/places";
import { documents, say } from "../../shell/wording";
import { useShared } from "../../shell/workspace";
import { Button, Confirm, Form } from "../../ui/controls";
import { Card, Empty, Fold, Lead, Load } from "../../ui/layout";
import { type Attempt, attemptKey, type Found, updateAttempt, useStopwatch } from "./attempt";
import { WholeText } from "./reading";
import { clock, taskLink, type Work } from "./work";

type Props = Work & { children: ComponentChildren };

function Hits({ attempt, toggle }: { attempt: Attempt; toggle: (found: Found) => void }): JSX.Element {
  const [count, setCount] = usePlace(`hits ${attempt.words}`, 30);
  const asked = { query: attempt.words, method: "bm25", k: count, unfold: true } as const;
  return (
    <Load from={useCall("search", asked, useShared().version)}>
      {({ hits }) => (
        <>
          {hits.length === 0 && <Empty>Nothing was found. Try other keywords.</Empty>}
          <ul class="assess-list">
            {hits.map(({ id, title, snippet }) => (
              <li key={id}>
                <div class="grow">
                  <label class="tick">
                    <input
                      type="checkbox"
                      checked={attempt.found.some((found) => found.id === id)}
                      onChange={() => toggle({ id, title: title || snippet.slice(0, 100) })}
                    />
                    <span>
                      {title && title !== snippet && <strong>{title} </strong>}
                      {snippet || id}
                    </span>
                  </label>
                  <Fold title="Read it all" name={id}>
                    <WholeText id={id} />
                  </Fold>
                </div>
              </li>
            ))}
          </ul>
          {hits.length === count && (
            <Button class="more" action={() => setCount(count + 50)}>
              Show more
            </Button>
          )}
        </>
      )}
    </Load>
  );
}

function Ticks({ found, untick }: { found: Found[]; untick?: (found: Found) => void }): JSX.Element {
  return (
    <Card title="Your finds">
      {found.length === 0 && <p class="faint">Nothing is ticked.</p>}
      <ul class="assess-list">
        {found.map((each) => (
          <li key={each.id}>
            <span class="grow">{each.title || each.id}</span>
            {untick && (
              <Button class="quiet" action={() => untick(each)}>
                Untick
              </Button>
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Searching({ attempt, ...work }: Props & { attempt: Attempt }): JSX.Element {
  const { assessor, query } = work;
  const key = attemptKey(work);
  const seconds = useStopwatch(key);
  const [question, setQuestion] = useState<"replace" | "discard" | null>(null);
  const toggle = (found: Found): void => {
    const others = attempt.found.filter(({ id }) => id !== found.id);
    updateAttempt(key, {
      found: others.length < attempt.found.length ? others : [...others, found],
      seconds: seconds(),
    });
  };
  const finish = async (): Promise<void> => {
    const found = attempt.found.map(({ id }) => id);
    await change("assess_found", { assessor, query: query.id, documents: found, seconds: seconds() });
    setDraft(key, null);
  };
  const next = (
    <>
      <strong role="timer" class="number" aria-label="Time spent">
        {clock(seconds())}
      </strong>
      <Button action={() => setQuestion("discard")}>Discard</Button>
      <Button class="primary" action={query.found ? () => setQuestion("replace") : finish}>
        Finish
      </Button>
    </>
  );
  return (
    <>
      <Lead title="Find what fits the query" next={next}>
        {documents(attempt.found.length)} ticked. Finish when you would stop looking.
      </Lead>
      {work.children}
      <div class="columns wide">
        <section class="card">
          <Form onSubmit={(field) => updateAttempt(key, { words: field("words") })}>
            <input
              name="words"
              class="grow"
              aria-label="Keywords"
              placeholder="Keywords"
              defaultValue={attempt.words}
            />
            <Button>Search</Button>
          </Form>
          {attempt.words && <Hits attempt={attempt} toggle={toggle} />}
        </section>
        <Ticks found={attempt.found} untick={toggle} />
      </div>
      {question === "replace" && (
        <Confirm
          title="Replace your earlier finds?"
          yes="Replace them"
          action={finish}
          onClose={() => setQuestion(null)}
        >
          <p>
            You had saved {documents(query.found?.length ?? 0)}, and now have {attempt.found.length}.
          </p>
        </Confirm>
      )}
      {question === "discard" && (
        <Confirm
          title="Discard this search?"
          yes="Discard it"
          action={() => setDraft(key, null)}
          onClose={() => setQuestion(null)}
        >
          <p>{query.found ? "What you saved earlier stays." : "Its ticks and its time are not saved."}</p>
        </Confirm>
      )}
    </>
  );
}

export function FindTask(work: Props): JSX.Element {
  const { assessor, query } = work;
  const attempt = draftOf<Attempt>(attemptKey(work));
  if (attempt) return <Searching {...work} attempt={attempt} />;
  const start = (): void =>
    setDraft(attemptKey(work), { seconds: query.seconds ?? 0, words: "", found: query.found ?? [] } satisfies Attempt);
  const next = (
    <>
      <Button class={query.found ? undefined : "primary"} action={start}>
        {query.found ? "Change my finds" : "Start"}
      </Button>
      <a class={query.found ? "button primary" : undefined} href={taskLink("judge", assessor, query)}>
        {query.found ? "Go on to grading" : "Skip to grading"}
      </a>
    </>
  );
  return (
    <>
      <Lead title="Find what fits the query" next={next}>
        {query.found
          ? `You found ${documents(query.found.length)}${query.seconds ? ` in ${clock(query.seconds)}` : ""}, which is saved.`
          : say(
              "Search by keywords and tick the documents that fit. You are timed, to compare a person with the search.",
            )}
      </Lead>
      {work.children}
      {query.found && <Ticks found={query.found} />}
    </>
  );
}
