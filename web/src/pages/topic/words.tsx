// What a topic is made of.
import type { JSX } from "preact";
import { useCall } from "../../shell/loading";
import { usePlace } from "../../shell/places";
import { link } from "../../shell/route";
import { useShared } from "../../shell/workspace";
import type { RankedTerm, Topic, TopicView, WeightedWord } from "../../types";
import { Bars } from "../../ui/bars";
import { percent } from "../../ui/format";
import { Card, Empty, Fold, Load, Pending } from "../../ui/layout";

const SHOWN = { words: 16, phrases: 6 };

function share(weight: number): string {
  if (weight < 0.00005) return "<0.01%";
  return weight < 0.001 ? `${(100 * weight).toFixed(2)}%` : percent(weight);
}

function Compared({ topic, terms }: { topic: Topic; terms: RankedTerm[] }): JSX.Element {
  const largest = Math.max(...terms.flatMap(({ weight, frequency }) => [weight, frequency]));
  const width = (value: number): string => `${(100 * value) / largest}%`;
  return (
    <div class="bars compared wrapped">
      {terms.map(({ word, weight, frequency }) => (
        <div key={word}>
          <a class="label" href={link("search", "", { q: word, within: topic.background ? "" : topic.id })}>
            {word}
          </a>
          <span class="track">
            <span style={{ width: width(weight), background: topic.colour }} />
            <span class="overall" style={{ width: width(frequency) }} />
          </span>
          <span class="number">
            {share(weight)} <span class="against">against {share(frequency)}</span>
          </span>
        </div>
      ))}
    </div>
  );
}

function Terms({ topic, view }: { topic: Topic; view: TopicView }): JSX.Element {
  const [lambda, setLambda] = usePlace("relevance", 0.6);
  // Sievert and Shirley's: λ ln p(w|t) + (1 − λ) ln(p(w|t) / p(w)).
  const relevance = ({ weight, frequency }: RankedTerm): number =>
    Math.log(weight) - (1 - lambda) * Math.log(frequency);
  const best = (terms: RankedTerm[] | undefined, count: number): RankedTerm[] =>
    (terms ?? []).toSorted((a, b) => relevance(b) - relevance(a)).slice(0, count);
  const words = best(view.terms[view.main_modality], SHOWN.words);
  const phrases = best(view.terms.phrases, SHOWN.phrases);
  if (words.length === 0) return <Empty>It has none of its own.</Empty>;
  return (
    <>
      <label class="row relevance">
        Its own
        <input
          type="range"
          min="0"
          max="1"
          step="0.1"
          value={lambda}
          aria-label="Put first its own words or its commonest"
          onInput={(event) => setLambda(event.currentTarget.valueAsNumber)}
        />
        Its commonest
      </label>
      <Compared topic={topic} terms={words} />
      {phrases.length > 0 && (
        <>
          <h3>Phrases</h3>
          <Compared topic={topic} terms={phrases} />
        </>
      )}
      <p class="faint small">Each one's share of this topic, in colour, against its share of all documents, in grey.</p>
    </>
  );
}

function Words({ topic }: { topic: Topic }): JSX.Element {
  const view = useCall("topic", { id: topic.id, documents: 0 }, useShared().version);
  return (
    <Card title="Words">
      <Load from={view}>{(value) => <Terms topic={topic} view={value} />}</Load>
    </Card>
  );
}

function Shares({ topic, words }: { topic: Topic; words: WeightedWord[] }): JSX.Element {
  const bars = words.map(({ word, weight }) => ({
    label: word,
    value: weight,
    text: share(weight),
    colour: topic.colour,
  }));
  return words.length === 0 ? <Empty>None.</Empty> : <Bars bars={bars} />;
}

function Spending({ topic }: { topic: Topic }): JSX.Element {
  const [isWhole, setWhole] = usePlace("all spending", false);
  const asked = { level: topic.level, words: 1_000_000, documents: 0 };
  const whole = useCall("topics", isWhole ? asked : null, useShared().version);
  const all = whole.value?.topics.find(({ id }) => id === topic.id)?.spending;
  const shown = all ?? topic.spending;
  const rest = 1 - shown.reduce((sum, { weight }) => sum + weight, 0);
  return (
    <Card title="Spending">
      <Shares topic={topic} words={shown} />
      <p class="faint small">
        Each category's share of this topic's spending.
        {!all && rest >= 0.00005 && ` The others take ${share(rest)}.`}
      </p>
      {isWhole && !whole.value && <Pending error={whole.error} />}
      {(isWhole || rest >= 0.00005) && (
        <button type="button" onClick={() => setWhole(!isWhole)}>
          {isWhole ? "Show only the largest" : "Show all categories"}
        </button>
      )}
    </Card>
  );
}

export function Contents({ topic }: { topic: Topic }): JSX.Element {
  const { profiles } = useShared().overview.info;
  const others = Object.entries(topic.modalities).filter(([name, words]) => name !== "phrases" && words.length > 0);
  return (
    <>
      {profiles ? <Spending topic={topic} /> : <Words topic={topic} />}
      {others.map(([name, words]) => (
        <Fold key={name} title={`Its commonest: ${name}`}>
          <div class="card">
            <Shares topic={topic} words={words} />
          </div>
        </Fold>
      ))}
    </>
  );
}
