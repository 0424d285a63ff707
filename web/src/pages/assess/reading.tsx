// A document's text alone, since its topics would tell an assessor what the search makes of it.
import type { JSX } from "preact";
import { type Loading, useCall } from "../../shell/loading";
import { usePlace } from "../../shell/places";
import { useShared } from "../../shell/workspace";
import type { DocumentView } from "../../types";
import { Button } from "../../ui/controls";
import { Load } from "../../ui/layout";

const PART = 20_000;

export function useText(id: string | undefined): Loading<DocumentView> {
  return useCall("document", id ? { id, end: PART } : null, useShared().version);
}

function Rest({ id, begin }: { id: string; begin: number }): JSX.Element {
  const [isShown, setShown] = usePlace(`read ${id} ${begin}`, false);
  const part = useCall("document", isShown ? { id, begin, end: begin + PART } : null, useShared().version);
  if (isShown) return <Load from={part}>{(view) => <Text view={view} />}</Load>;
  return (
    <Button class="more" action={() => setShown(true)}>
      Read on
    </Button>
  );
}

export function Text({ view }: { view: DocumentView }): JSX.Element {
  const end = view.begin + [...view.text].length;
  return (
    <>
      {view.begin === 0 && view.title && <h3>{view.title}</h3>}
      <div class="text">{view.text}</div>
      {end < view.length && <Rest id={view.id} begin={end} />}
    </>
  );
}

export function WholeText({ id }: { id: string }): JSX.Element {
  return <Load from={useText(id)}>{(view) => <Text view={view} />}</Load>;
}
