import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { change } from "../../shell/actions";
import { call } from "../../shell/api";
import { useDraft } from "../../shell/drafts";
import { say } from "../../shell/wording";
import type { AssessmentProgress, QueryProgress } from "../../types";
import { Button, Confirm, Form } from "../../ui/controls";
import { counted } from "../../ui/format";
import { Card, Lead } from "../../ui/layout";
import { isGraded, nextStep, shortened, taskLink } from "./work";

function NewQuery({ isFirst }: { isFirst: boolean }): JSX.Element {
  const [text, setText] = useDraft("assess new query", "");
  // A removed query's id is not given again, since someone's unfinished ticks may still be kept under it.
  const [last, setLast] = useDraft("assess last number", 0);
  const add = async (): Promise<void> => {
    if (!text.trim()) return;
    const { queries } = await call("assess_list"); // with those that others have just added
    const number = 1 + Math.max(last, ...queries.map(({ id }) => Number(/^q(\d{1,9})$/.exec(id)?.[1] ?? 0)));
    await change("assess_queries", { texts: { [`q${number}`]: text.trim() } });
    setLast(number);
    setText(null);
  };
  return (
    <Form kind="card stack" onSubmit={add}>
      <textarea
        rows={2}
        required
        aria-label="New query"
        placeholder="What should be found? Describe it in a phrase or a paragraph"
        value={text}
        onInput={(event) => setText(event.currentTarget.value || null)}
      />
      <div>
        <Button class={isFirst ? "primary" : undefined}>Add the query</Button>
      </div>
    </Form>
  );
}

function QueryRow({ query, assessor }: { query: QueryProgress; assessor: string }): JSX.Element {
  const [edited, setEdited] = useDraft<string | null>(`assess reword ${query.id}`, null);
  const [isAsking, setAsking] = useState(false);
  const save = async (): Promise<void> => {
    if (edited !== null && edited !== query.text) await change("assess_reword", { query: query.id, text: edited });
    setEdited(null);
  };
  if (edited !== null) {
    return (
      <li>
        <Form kind="stack grow" onSubmit={save}>
          <textarea
            rows={3}
            required
            aria-label="The query"
            value={edited}
            onInput={(event) => setEdited(event.currentTarget.value)}
          />
          <div class="row">
            <Button>Save</Button>
            <Button action={() => setEdited(null)}>Leave it as it was</Button>
            {query.grades > 0 && <span class="faint">Its grades stay. For another subject, add a new query.</span>}
          </div>
        </Form>
      </li>
    );
  }
  return (
    <li>
      <div class="grow">
        <a href={taskLink("find", assessor, query)}>{shortened(query.text, 300) || query.id}</a>
        <div class="faint small">
          {query.is_pooled ? `${query.graded_hits} of ${counted(query.hits, "result")} graded` : "Not started"}
        </div>
      </div>
      <Button class="quiet" action={() => setEdited(query.text)}>
        Edit
      </Button>
      <Button class="quiet" action={() => setAsking(true)}>
        Remove
      </Button>
      {isAsking && (
        <Confirm
          title="Remove this query?"
          yes="Remove the query"
          action={() => change("assess_withdraw", { query: query.id })}
          onClose={() => setAsking(false)}
        >
          <p>
            “{shortened(query.text, 100)}” goes for good, with {counted(query.grades, "grade")} and all that people
            found for it.
          </p>
        </Confirm>
      )}
    </li>
  );
}

export function Queries({ progress }: { progress: AssessmentProgress }): JSX.Element {
  const { queries } = progress;
  const assessor = progress.assessor ?? "";
  const left = queries.filter((query) => !isGraded(query));
  const [text, address] = nextStep(assessor, queries);
  const next = queries.length > 0 && (
    <a class="button primary" href={address}>
      {text}
    </a>
  );
  return (
    <>
      <Lead title="How good is the search?" next={next}>
        {queries.length === 0
          ? say(
              "Write a few things that you would look for. You then find documents for each yourself, and grade what the search found. The results tell which way of searching works best here.",
            )
          : `${queries.length - left.length} of ${queries.length === 1 ? "1 query" : `${queries.length} queries`} fully graded. The more queries, the surer the results.`}
      </Lead>
      <NewQuery isFirst={queries.length === 0} />
      {queries.length > 0 && (
        <Card title="Queries">
          <ul class="assess-list">
            {queries.map((query) => (
              <QueryRow key={query.id} query={query} assessor={assessor} />
            ))}
          </ul>
        </Card>
      )}
    </>
  );
}
