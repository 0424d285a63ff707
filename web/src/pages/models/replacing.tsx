// Before and after another model takes the current one's place.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { change, runJob } from "../../shell/actions";
import { useCall } from "../../shell/loading";
import { notify } from "../../shell/notices";
import { useIsHere } from "../../shell/places";
import { go, link } from "../../shell/route";
import { plain, say } from "../../shell/wording";
import { useShared } from "../../shell/workspace";
import type { Arguments } from "../../types";
import { Button, Confirm } from "../../ui/controls";
import { counted, sentence } from "../../ui/format";

export function WhatHappens(): JSX.Element {
  const { topics, stamp } = useShared();
  const current = useCall("models", {}, stamp).value?.models.find((model) => model.current);
  const marked = topics.filter(({ mark }) => mark?.by_person).length;
  return (
    <>
      <p>
        The new model replaces {current ? `“${current.name}”` : "the current one"} on every page. That one is kept under
        Models, and you can go back to it.
      </p>
      <p>
        {marked > 0 && `You have judged or named ${counted(marked, "topic")}. `}
        {say(
          "A topic that comes back keeps your name, note and verdict, and its words stay out. The next Improve restores the good ones that do not come back. Merges and splits are not repeated.",
        )}
      </p>
    </>
  );
}

/** Trains, and then shows the models unless the user has gone elsewhere. Tells whether there is a new one. */
export function useTraining(): <O extends "train" | "bank_use">(operation: O, given: Arguments[O]) => Promise<boolean> {
  const isHere = useIsHere();
  return async (operation, given) => {
    const info = await runJob(operation, given);
    if (!info || !isHere()) return Boolean(info);
    go(link("models"));
    // Compare tells which topics came back, by their names.
    for (const note of info.notes) if (!note.includes("came back")) notify({ text: sentence(plain(note)) });
    return true;
  };
}

export function ReplaceButton({
  action,
  children,
}: {
  action: () => unknown;
  children: ComponentChildren;
}): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button class="primary" writes action={() => setAsking(true)}>
        {children}
      </Button>
      {isAsking && (
        <Confirm
          title="Replace the current model?"
          yes="Train and replace"
          action={action}
          onClose={() => setAsking(false)}
        >
          <WhatHappens />
        </Confirm>
      )}
    </>
  );
}

/** While a training is the last thing that was done. */
export function WayBack(): JSX.Element | null {
  const { stamp } = useShared();
  const story = useCall("story", { last: 0 }, stamp);
  const last = story.value?.undo;
  if (!last?.made_from || !["train", "bank", "tune"].includes(last.command)) return null;
  return (
    <div class="note row">
      <span class="grow way-back">
        {say(last.sentence)}, in place of the earlier model.{" "}
        <a href={link("models", "compare", { first: last.made_from })}>Compare the two</a>
      </span>
      <Button writes isOff={story.state !== stamp} action={() => change("undo")}>
        Go back to the earlier model
      </Button>
    </div>
  );
}
