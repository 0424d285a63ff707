// Merging and splitting a topic, and the words that were taken out of it.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { useKeys } from "../../shell/keyboard";
import { useShared } from "../../shell/workspace";
import type { LikeTopic, Topic } from "../../types";
import { Button, Form } from "../../ui/controls";
import { percent } from "../../ui/format";
import { Swatch } from "../../ui/topics";
import type { Editing } from "./editing";
import { typedOn } from "./marking";

/** Topics that share less are not worth a suggestion. */
const LEAST_LIKENESS = 0.1;

export function Reshaping({
  topic,
  others,
  alike,
  editing: { isOff, edit },
}: {
  topic: Topic;
  others: Topic[];
  alike: LikeTopic[];
  editing: Editing;
}): JSX.Element {
  const { byId } = useShared();
  const partner = useRef<HTMLSelectElement>(null);
  const split = (): void => edit("split", { topic: topic.id });
  const merge = (other: string): void => {
    const name = (typedOn(topic.id)?.name ?? topic.mark?.name) || byId.get(other)?.mark?.name || undefined;
    edit("merge", { topics: [topic.id, other], name });
  };
  useKeys({ m: () => partner.current?.focus(), s: !isOff && split });
  return (
    <div class="reshaping">
      <h3>Two subjects in one, or the same as another?</h3>
      {alike.map(({ id, likeness }) => {
        const other = likeness >= LEAST_LIKENESS && byId.get(id);
        return (
          other && (
            <div key={id} class="partner">
              <span>
                <Swatch colour={other.colour} />
                {other.name} <span class="faint small">{percent(likeness)} alike</span>
              </span>
              <Button isOff={isOff} aria-label={`Merge with ${other.name}`} action={() => merge(id)}>
                Merge
              </Button>
            </div>
          )
        );
      })}
      <div class="row">
        <Button isOff={isOff} action={split}>
          Split in two <kbd>s</kbd>
        </Button>
        {others.length > 0 && (
          <Form key={topic.id} onSubmit={(field) => merge(field("other"))}>
            <select ref={partner} name="other" required aria-label="Another topic">
              <option value="">Merge with…</option>
              {others
                .toSorted((a, b) => a.name.localeCompare(b.name))
                .map(({ id, name }) => (
                  <option key={id} value={id}>
                    {name}
                  </option>
                ))}
            </select>
            <Button isOff={isOff}>Merge</Button>
          </Form>
        )}
      </div>
    </div>
  );
}

export function Bans({ topic, words, editing }: { topic: string; words: string[]; editing: Editing }): JSX.Element {
  return (
    <>
      {words.map((word) => (
        <span key={word} class="chip">
          <s>{word}</s>
          <Button
            isOff={editing.isOff}
            aria-label={`Put back ${word}`}
            action={() => editing.edit("unban", { topic, words: [word] })}
          >
            put back
          </Button>
        </span>
      ))}
    </>
  );
}
