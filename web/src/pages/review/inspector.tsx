// One topic, with all that can be said of it.
import type { JSX } from "preact";
import { useCall } from "../../shell/loading";
import { link } from "../../shell/route";
import { documents, isOfPurchases, say } from "../../shell/wording";
import { useShared } from "../../shell/workspace";
import type { ReviewedTopic, Topic, Verdict } from "../../types";
import { Button } from "../../ui/controls";
import { Card, Load } from "../../ui/layout";
import { Badges, Swatch, verdictOn } from "../../ui/topics";
import type { Editing } from "./editing";
import { Naming } from "./naming";
import { Bans, Reshaping } from "./reshaping";

export const VERDICTS: [Verdict, text: string, key: string][] = [
  ["good", "Good", "g"],
  ["bad", "Bad", "b"],
  ["neutral", "Neutral", "n"],
  ["none", "Clear", "c"],
];
const HOW_OFTEN: Record<string, string> = { low: "seldom", fair: "sometimes", high: "often" };

function Typical({ topic }: { topic: Topic }): JSX.Element {
  const view = useCall("topic", { id: topic.id, documents: 6 }, useShared().version);
  return (
    <div class="typical">
      <h3>{say("Typical documents")}</h3>
      <Load from={view}>
        {(value) => (
          <ul class="list">
            {value.documents.map(({ id, title }) => (
              <li key={id}>
                <a href={link("document", id)}>{isOfPurchases.value ? `${id}: ${title}` : title || id}</a>
              </li>
            ))}
          </ul>
        )}
      </Load>
      <p>
        {topic.size === 0 ? (
          say("No document has this as its main topic.")
        ) : (
          <a href={link("topic", topic.id)}>See its {documents(topic.size)}</a>
        )}
      </p>
    </div>
  );
}

export function Inspector({
  topic,
  reviewed,
  others,
  editing,
  onVerdict,
}: {
  topic: Topic;
  reviewed?: ReviewedTopic;
  others: Topic[];
  editing: Editing;
  onVerdict: (verdict: Verdict) => void;
}): JSX.Element {
  const words =
    topic.spending.length > 0 ? topic.spending : [...topic.words, ...(topic.modalities.phrases ?? []).slice(0, 4)];
  const own = verdictOn(topic);
  const howOften = HOW_OFTEN[reviewed?.grade ?? ""];
  return (
    <Card
      title={
        <>
          <Swatch colour={topic.colour} />
          {topic.name} <Badges topic={topic} />
        </>
      }
      tools={howOften && <span class="faint small">{say(`Its top words ${howOften} go together`)}</span>}
    >
      <div class="row verdicts">
        {VERDICTS.map(([verdict, text, key]) => (
          <Button
            key={key}
            isOff={editing.isOff || (verdict === "none" && own === "none")}
            aria-pressed={verdict === "none" ? undefined : own === verdict}
            action={() => onVerdict(verdict)}
          >
            {text} <kbd>{key}</kbd>
          </Button>
        ))}
      </div>
      <p class="chips">
        {words.map(({ word }) => (
          <span key={word} class="chip">
            {word}
            <Button
              isOff={editing.isOff}
              title={`Take “${word}” out of this topic`}
              aria-label={`Take out ${word}`}
              action={() => editing.edit("ban", { topic: topic.id, words: [word] })}
            >
              ×
            </Button>
          </span>
        ))}
        <Bans topic={topic.id} words={reviewed?.banned ?? []} editing={editing} />
      </p>
      <Naming key={topic.id} topic={topic} />
      <div class="halves">
        <Typical topic={topic} />
        <Reshaping topic={topic} others={others} alike={reviewed?.alike ?? []} editing={editing} />
      </div>
    </Card>
  );
}
