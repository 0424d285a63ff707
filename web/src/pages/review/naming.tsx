// A topic's name and note.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useKeys } from "../../shell/keyboard";
import { isBusy } from "../../shell/status";
import type { Topic } from "../../types";
import { Button, Form } from "../../ui/controls";
import { saveMark, type Typed, type, typedOn } from "./marking";

/** Draw it anew for each topic. What was typed is saved when it goes. */
export function Naming({ topic }: { topic: Topic }): JSX.Element {
  const { name = "", note = "" } = topic.mark ?? {};
  // The draft is forgotten a moment before the saved mark is shown, so the boxes keep their own copy.
  const [shown, setShown] = useState({ name, note, ...typedOn(topic.id) });
  useLayoutEffect(() => setShown({ name, note, ...typedOn(topic.id) }), [name, note]);
  useLayoutEffect(() => () => void saveMark(topic.id), []);
  const nameBox = useRef<HTMLInputElement>(null);
  useKeys({ r: () => nameBox.current?.select() });
  const edit = (typed: Typed): void => {
    type(topic.id, typed);
    setShown({ ...shown, ...typed });
  };
  return (
    <Form kind="naming" onSubmit={() => saveMark(topic.id)}>
      <label>
        <span class="faint small">Your name for it</span>
        <input
          ref={nameBox}
          value={shown.name}
          maxLength={100}
          readOnly={isBusy()}
          onInput={({ currentTarget }) => edit({ name: currentTarget.value })}
        />
      </label>
      <label>
        <span class="faint small">A note</span>
        <input
          value={shown.note}
          maxLength={5000}
          readOnly={isBusy()}
          onInput={({ currentTarget }) => edit({ note: currentTarget.value })}
        />
      </label>
      <Button writes isOff={!typedOn(topic.id)}>
        Save
      </Button>
    </Form>
  );
}
