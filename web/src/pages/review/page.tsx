import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { change, runJob } from "../../shell/actions";
import { useKeys } from "../../shell/keyboard";
import { useCall } from "../../shell/loading";
import { attempt } from "../../shell/notices";
import { currentRoute, link, type Route, replace } from "../../shell/route";
import { isBusy } from "../../shell/status";
import { levelOf, subjectsOf, useShared } from "../../shell/workspace";
import type { Arguments, EditReport, Topic, Verdict } from "../../types";
import { Form } from "../../ui/controls";
import { counted, percent } from "../../ui/format";
import { Card, Empty, Load } from "../../ui/layout";
import { Badges, LevelTabs, TopicLink } from "../../ui/topics";
import { TypicalList } from "../topic/page";
import { Changes } from "./changes";
import "./review.css";

type Edit = <O extends "improve" | "merge" | "split" | "ban">(operation: O, given: Arguments[O]) => void;
const VERDICTS: [Verdict, string, string][] = [
  ["good", "Good", "g"],
  ["bad", "Bad", "b"],
  ["neutral", "Neutral", "n"],
];

// Keys may come faster than the answers, and only one change can be made at a time.
let lastChange: Promise<unknown> = Promise.resolve();
function inTurn(action: () => Promise<unknown>): Promise<unknown> {
  lastChange = lastChange.then(action, action);
  return lastChange;
}

function Inspector({
  topic,
  others,
  onVerdict,
  onEdit,
}: {
  topic: Topic;
  others: Topic[];
  onVerdict: (verdict: Verdict) => void;
  onEdit: Edit;
}): JSX.Element {
  const { version } = useShared();
  const busy = isBusy();
  const view = useCall("topic", { id: topic.id }, version);
  const name = useRef<HTMLInputElement>(null);
  const partner = useRef<HTMLSelectElement>(null);
  const split = (): void => onEdit("split", { topic: topic.id });
  useKeys({ r: () => name.current?.select(), m: () => partner.current?.focus(), s: split });
  const words =
    topic.spending.length > 0 ? topic.spending : [...topic.words, ...(topic.modalities.phrases ?? []).slice(0, 6)];
  const rename = (field: (name: string) => string): void => {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    attempt(() => inTurn(() => change("mark", { topics: topic.id, name: field("name"), note: field("note") })));
  };
  return (
    <Card
      title={
        <>
          <TopicLink id={topic.id} /> <Badges topic={topic} />
        </>
      }
      tools={
        <span class="faint">
          {percent(topic.share)} · {counted(topic.size, "document")}
        </span>
      }
    >
      <p class="chips">
        {words.map(({ word }) => (
          <span key={word} class="chip">
            {word}
            <button
              type="button"
              aria-disabled={busy}
              title={`Take “${word}” out of this topic`}
              aria-label={`Ban ${word}`}
              onClick={() => onEdit("ban", { topic: topic.id, words: word })}
            >
              ×
            </button>
          </span>
        ))}
      </p>
      <div class="row">
        {VERDICTS.map(([verdict, text, key]) => (
          <button
            key={key}
            type="button"
            aria-disabled={busy}
            aria-pressed={topic.mark?.verdict === verdict}
            onClick={() => onVerdict(verdict)}
          >
            {text} <kbd>{key}</kbd>
          </button>
        ))}
        <button type="button" aria-disabled={busy} onClick={split}>
          Split <kbd>s</kbd>
        </button>
        <Form onSubmit={(field) => onEdit("merge", { topics: [topic.id, field("other")] })}>
          <select ref={partner} name="other" required aria-label="Merge with">
            <option value="">Merge with… (m)</option>
            {others.map(({ id, name }) => (
              <option key={id} value={id}>
                {id} {name}
              </option>
            ))}
          </select>
          <button type="submit" aria-disabled={busy}>
            Merge
          </button>
        </Form>
      </div>
      <Form key={`${topic.mark?.name} ${topic.mark?.note}`} onSubmit={rename}>
        <input
          ref={name}
          name="name"
          aria-label="Name"
          placeholder="Your name for it (r)"
          defaultValue={topic.mark?.name}
        />
        <input name="note" class="grow" aria-label="Note" placeholder="A note" defaultValue={topic.mark?.note} />
        <button type="submit" aria-disabled={busy}>
          Save
        </button>
      </Form>
      <hr />
      <Load from={view}>{({ documents }) => <TypicalList documents={documents.slice(0, 8)} />}</Load>
    </Card>
  );
}

export function ReviewPage({ route }: { route: Route }): JSX.Element {
  const shared = useShared();

  const busy = isBusy();
  const level = route.query.has("level")
    ? levelOf(shared, route)
    : (shared.byId.get(route.item)?.level ?? levelOf(shared, route));
  const topics = subjectsOf(shared, level).filter(({ dead }) => !dead);
  const topic = topics.find(({ id }) => id === route.item) ?? topics[0];
  const [report, setReport] = useState<EditReport | null>(null);
  const [undone, setUndone] = useState("");
  useEffect(() => document.querySelector(".queue [aria-current]")?.scrollIntoView({ block: "nearest" }), [topic?.id]);

  // From the address itself, which quick keys change before the page is drawn again.
  const place = (): number =>
    Math.max(
      0,
      topics.findIndex(({ id }) => id === currentRoute().item),
    );
  const move = (step: number): void => {
    const next = topics[place() + step];
    if (next) replace(link("review", next.id));
  };
  const judge = (verdict: Verdict): void => {
    const id = topics[place()]?.id;
    if (busy || !id) return;
    attempt(() => inTurn(() => change("mark", { topics: id, verdict })));
    move(1);
  };
  const edit: Edit = (operation, given) => {
    if (busy) return;
    attempt(() =>
      inTurn(async () => {
        const done = await runJob(operation, given);
        setReport(done);
        setUndone(done ? "" : "Cancelled.");
        const next =
          done?.found[0]?.id ?? (done?.lost.some(({ id }) => id === topic?.id) ? done.kept[0]?.id : undefined);
        if (next) replace(link("review", next));
      }),
    );
  };
  const undo = (): void =>
    attempt(() =>
      inTurn(async () => {
        const { left } = await change("undo");
        setReport(null);
        setUndone(`Took back ${left.command} ${left.summary}`);
      }),
    );
  const improve = useRef<HTMLButtonElement>(null);
  useKeys({
    j: () => move(1),
    ArrowDown: () => move(1),
    k: () => move(-1),
    ArrowUp: () => move(-1),
    u: undo,
    i: () => improve.current?.click(),
    ...Object.fromEntries(VERDICTS.map(([verdict, , key]) => [key, () => judge(verdict)])),
  });
  if (!topic) return <Empty>This level has no topics.</Empty>;
  const tally = (verdict: Verdict): number => topics.filter(({ mark }) => mark?.verdict === verdict).length;
  return (
    <>
      <div class="heading">
        <h1>Review</h1>
        <LevelTabs route={{ ...route, item: "" }} level={level} />
        <span class="faint" role="status">
          {undone || `${tally("good")} good and ${tally("bad")} bad of ${counted(topics.length, "topic")}`}
        </span>
        <Form onSubmit={(field) => edit("improve", { level, add: Number(field("add")), auto: field("auto") !== "" })}>
          <label class="row faint" title="A coherence score marks the topics that you have not">
            <input type="checkbox" name="auto" /> mark the rest by score
          </label>
          <label class="row faint">
            add <input type="number" name="add" min="0" max="100" defaultValue="0" /> topics
          </label>
          <button
            ref={improve}
            type="submit"
            class="primary"
            aria-disabled={busy}
            title="Keep the good topics, and retrain the rest"
          >
            Improve <kbd>i</kbd>
          </button>
        </Form>
        <button type="button" aria-disabled={busy} onClick={undo}>
          Undo <kbd>u</kbd>
        </button>
      </div>
      <div class="columns narrow">
        <nav class="card queue" aria-label="Topics to review">
          {topics.map((each) => (
            <a key={each.id} href={link("review", each.id)} aria-current={each === topic ? "true" : undefined}>
              <span>
                <span class="id">{each.id}</span> {each.name}
              </span>
              <Badges topic={each} />
            </a>
          ))}
        </nav>
        <div>
          {report && <Changes report={report} onClose={() => setReport(null)} />}
          <Inspector
            key={topic.id}
            topic={topic}
            others={topics.filter((other) => other !== topic)}
            onVerdict={judge}
            onEdit={edit}
          />
          <p class="faint small">
            <kbd>↓</kbd> <kbd>↑</kbd> go through the topics. Improve keeps the good ones exactly, and retrains the rest
            away from the bad.
          </p>
        </div>
      </div>
    </>
  );
}
