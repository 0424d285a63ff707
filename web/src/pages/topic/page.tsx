import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { SharesByField, SharesOverTime } from "../../figures/asked";
import { useCall } from "../../shell/loading";
import { link, type Route } from "../../shell/route";
import { useShared } from "../../shell/workspace";
import type { RankedTerm, Topic, TopicView, TypicalDocument, WeightedWord } from "../../types";
import { Bars } from "../../ui/bars";
import { counted, percent } from "../../ui/format";
import { Card, Empty, Load } from "../../ui/layout";
import { Badges, TopicLink } from "../../ui/topics";

function WordBars({ words }: { words: WeightedWord[] }): JSX.Element {
  const text = (weight: number): string | undefined => (weight < 0.001 ? `${(100 * weight).toFixed(2)}%` : undefined);
  return words.length === 0 ? (
    <Empty>None.</Empty>
  ) : (
    <Bars bars={words.map(({ word, weight }) => ({ label: word, value: weight, text: text(weight) }))} />
  );
}

function Terms({ view }: { view: TopicView }): JSX.Element {
  const [lambda, setLambda] = useState(0.6);
  const relevance = ({ weight, frequency }: RankedTerm): number =>
    Math.log(weight) - (1 - lambda) * Math.log(frequency);
  const best = (terms: RankedTerm[], count: number): RankedTerm[] =>
    terms.toSorted((a, b) => relevance(b) - relevance(a)).slice(0, count);
  const phrases = view.terms.phrases ?? [];
  const slider = (
    <label class="faint row">
      distinctive
      <input
        type="range"
        min="0"
        max="1"
        step="0.1"
        value={lambda}
        aria-label="Relevance"
        onInput={(event) => setLambda(event.currentTarget.valueAsNumber)}
      />
      frequent
    </label>
  );
  return (
    <Card title={phrases.length > 0 ? "Words and phrases" : "Words"} tools={slider}>
      <WordBars words={best(view.terms[view.main_modality] ?? [], 16)} />
      {phrases.length > 0 && (
        <>
          <hr />
          <WordBars words={best(phrases, 8)} />
        </>
      )}
    </Card>
  );
}

export function TypicalList({ documents }: { documents: TypicalDocument[] }): JSX.Element {
  const { profiles } = useShared().overview.info;
  if (documents.length === 0) return <Empty>No document has this as its main topic.</Empty>;
  return (
    <ul class="list">
      {documents.map(({ id, title, weight }) => (
        <li key={id}>
          <a href={link("document", id)}>
            {profiles && <span class="id">{id}</span>} {title || id}
          </a>
          <span class="number faint">{percent(weight)}</span>
        </li>
      ))}
    </ul>
  );
}

function Relatives({ label, ids }: { label: string; ids: string[] }): JSX.Element | null {
  return ids.length === 0 ? null : (
    <p class="chips">
      <span class="faint">{label}</span>
      {ids.map((id) => (
        <TopicLink key={id} id={id} />
      ))}
    </p>
  );
}

function Details({ topic, route }: { topic: Topic; route: Route }): JSX.Element {
  const { overview, topics, version } = useShared();
  const view = useCall("topic", { id: topic.id }, version);
  const isSubject = !topic.background && !topic.dead && overview.info.documents > 0;
  return (
    <>
      <div class="heading">
        <h1>
          <span class="id">{topic.id}</span> {topic.dead ? "(dead)" : topic.name} <Badges topic={topic} />
        </h1>
        <span class="faint">
          {topic.background
            ? "It has no part in the shares"
            : `${percent(topic.share)} of the whole · the main topic of ${counted(topic.size, "document")}`}
        </span>
        {isSubject && (
          <>
            <a class="button" href={link("search", "", { topic: topic.id })}>
              Find its documents
            </a>
            <a class="button" href={link("search", "", { within: topic.id })}>
              Search within it
            </a>
            <a class="button" href={link("review", topic.id)}>
              Review
            </a>
          </>
        )}
      </div>
      {topic.mark?.note && <p class="note">{topic.mark.note}</p>}
      <Relatives label="Part of" ids={topic.parents} />
      <Relatives label="Holds" ids={topics.filter(({ parents }) => parents.includes(topic.id)).map(({ id }) => id)} />
      <div class="columns">
        <div>
          {topic.spending.length > 0 ? (
            <Card title="Spending">
              <WordBars words={topic.spending} />
            </Card>
          ) : (
            <Load from={view}>{(value) => <Terms view={value} />}</Load>
          )}
          {Object.entries(topic.modalities).map(
            ([name, words]) =>
              name !== "phrases" && (
                <Card key={name} title={name}>
                  <WordBars words={words} />
                </Card>
              ),
          )}
        </div>
        <div>
          {isSubject && (
            <Card title={overview.info.profiles ? "Typical clients" : "Typical documents"}>
              <Load from={view}>{({ documents }) => <TypicalList documents={documents} />}</Load>
            </Card>
          )}
          {isSubject && overview.dated && <SharesOverTime asked={{ topics: topic.id }} route={route} />}
          {isSubject && overview.fields.length > 0 && <SharesByField asked={{ topics: topic.id }} route={route} />}
        </div>
      </div>
    </>
  );
}

export function TopicPage({ route }: { route: Route }): JSX.Element {
  const topic = useShared().byId.get(route.item);
  return topic ? (
    <Details topic={topic} route={route} />
  ) : (
    <Empty>
      This model has no topic {route.item}. <a href={link("topics")}>See all topics</a>.
    </Empty>
  );
}
