// A person's word on a document's topic.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { change } from "../../shell/actions";
import { useCall } from "../../shell/loading";
import { useIsHere } from "../../shell/places";
import { link } from "../../shell/route";
import { say } from "../../shell/wording";
import { bySize, finestLevel, useShared } from "../../shell/workspace";
import type { DocumentView, Topic } from "../../types";
import { Button, useAction, useModal } from "../../ui/controls";
import { holds } from "../../ui/find";
import { Load } from "../../ui/layout";
import { Swatch, TopicLink, wordsOf } from "../../ui/topics";
import "./document.css";

const NONE = "none";
const LISTED = 8;

export interface Move {
  id: string;
  topic: string;
  /** The correction that it replaced. */
  earlier: string | null;
}

/** The document's own topics first, and then the largest; among those that were typed for, names before words. */
function offered(all: Topic[], view: DocumentView, typed: string): Topic[] {
  const weights = new Map(view.topics.map(({ id, weight }) => [id, weight]));
  const sorted = all.toSorted((a, b) => (weights.get(b.id) ?? 0) - (weights.get(a.id) ?? 0));
  const named = sorted.filter(({ id, name }) => id === typed.trim() || holds(name, typed));
  return [...new Set([...named, ...sorted.filter((topic) => holds(wordsOf(topic), typed))])];
}

export function TopicChooser(props: {
  id: string;
  name: string;
  onMove?: (move: Move) => void;
  onClose: () => void;
}): JSX.Element {
  const { id, name, onMove, onClose } = props;
  const shared = useShared();
  const dialog = useModal();
  const [typed, setTyped] = useState("");
  const [isRunning, run] = useAction();
  const isHere = useIsHere();
  const found = useCall("document", { id, end: 0 }, shared.stamp);
  const choices = (view: DocumentView): JSX.Element => {
    const choose = (topic: string): void => {
      run(async () => {
        try {
          await change("assign", { documents: [id], topic });
          if (isHere()) onMove?.({ id, topic, earlier: view.corrected ? view.topic || NONE : null });
        } finally {
          dialog.current?.close(); // it would cover a failure's notice
        }
      });
    };
    const topics = offered(bySize(shared, finestLevel(shared)), view, typed);
    return (
      <div class="choices">
        {topics.slice(0, LISTED).map((topic) => (
          <Button key={topic.id} writes isOff={isRunning} action={() => choose(topic.id)}>
            <Swatch colour={topic.colour} />
            {topic.name} {topic.id === view.topic && <span class="badge">now</span>}
            <span class="faint small label">{wordsOf(topic)}</span>
          </Button>
        ))}
        <p class="faint small" role="status">
          {topics.length === 0 && "No topic has that."}
          {topics.length > LISTED && `Type to find the other ${topics.length - LISTED}.`}
        </p>
        <Button writes isOff={isRunning} action={() => choose(NONE)}>
          No topic fits it
        </Button>
      </div>
    );
  };
  return (
    <dialog ref={dialog} class="chooser" aria-label="Correct its topic" onClose={onClose}>
      <h2>Which topic does it belong to?</h2>
      <p class="faint label">{name || id}</p>
      <input
        type="search"
        aria-label="Find a topic"
        placeholder="Find a topic"
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <Load from={found}>{choices}</Load>
      <div class="row">
        <Button action={() => dialog.current?.close()}>Not now</Button>
      </div>
    </dialog>
  );
}

/** Tells of a document that has just left a list, with the way back. */
export function Moved({ move, onClose }: { move: Move; onClose: () => void }): JSX.Element {
  const { id, topic, earlier } = move;
  const isHere = useIsHere();
  const takeBack = async (): Promise<void> => {
    await (earlier ? change("assign", { documents: [id], topic: earlier }) : change("unassign", { documents: [id] }));
    if (isHere()) onClose();
  };
  return (
    <div class="note row moved" role="status">
      <span class="grow">
        <a href={link("document", id)}>
          {say("Document")} {id}
        </a>{" "}
        {topic === NONE ? (
          "now has no topic"
        ) : (
          <>
            is now in <TopicLink id={topic} />
          </>
        )}
        .
      </span>
      <Button writes action={takeBack}>
        Take back
      </Button>
      <a href={link("corrections")}>All corrections</a>
      <Button class="quiet" action={onClose}>
        Close
      </Button>
    </div>
  );
}
