// The documents behind the dots: a glimpse under the pointer, one in full, and a list of those that are lit.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call } from "../../shell/api";
import { useCall } from "../../shell/loading";
import { usePlace } from "../../shell/places";
import { link, type Route, relink, replace } from "../../shell/route";
import { say } from "../../shell/wording";
import { useShared } from "../../shell/workspace";
import type { Results } from "../../types";
import { Button } from "../../ui/controls";
import { Card, Load } from "../../ui/layout";
import { Swatch, TopicLink } from "../../ui/topics";
import type { Atlas } from "./atlas";
import { clamp, type Size } from "./camera";

type Summary = Results["map_documents"]["documents"][number];

const PAGE = 8;
const GLIMPSE_WIDTH = 280;
const READ_CHARACTERS = 1500;

export async function summaryOf({ numbering }: Atlas, point: number): Promise<Summary | undefined> {
  return (await call("map_documents", { numbering, points: [point] })).documents[0];
}

function Excerpt({ summary }: { summary: Summary }): JSX.Element {
  const topic = useShared().byId.get(summary.topic ?? "");
  return (
    <>
      <p class="map-excerpt">{summary.excerpt}</p>
      <p class="faint small">
        {topic && <Swatch colour={topic.colour} />}
        {[topic?.name ?? "No topic", summary.date?.slice(0, 10)].filter(Boolean).join(" · ")}
      </p>
    </>
  );
}

interface GlimpseProps {
  atlas: Atlas;
  point: number;
  left: number;
  top: number;
  size: Size;
}

export function Glimpse({ atlas, point, left, top, size }: GlimpseProps): JSX.Element | null {
  const [summary, setSummary] = useState<Summary>();
  useEffect(() => {
    // Only where the pointer rests, and not through `useCall`, whose few kept answers these would push out.
    const timer = setTimeout(() => summaryOf(atlas, point).then(setSummary, () => {}), 50);
    return () => clearTimeout(timer);
  }, []);
  if (!summary) return null;
  const style = {
    width: GLIMPSE_WIDTH,
    left: clamp(left - GLIMPSE_WIDTH / 2, 4, size.width - GLIMPSE_WIDTH - 4),
    ...(top < size.height / 2 ? { top: top + 14 } : { bottom: size.height - top + 14 }),
  };
  return (
    <div class="map-glimpse" role="tooltip" style={style}>
      <h3 class="label">{summary.title || summary.id}</h3>
      <Excerpt summary={summary} />
    </div>
  );
}

export function Reader({ route, id }: { route: Route; id: string }): JSX.Element {
  const answer = useCall("document", { id, end: READ_CHARACTERS }, useShared().version);
  const close = (
    <Button class="quiet" action={() => replace(relink(route, { doc: undefined }))}>
      Close
    </Button>
  );
  return (
    <section class="card map-reader" aria-label={say("The open document")}>
      <header>
        <h2>{answer.value?.title || id}</h2>
        {close}
      </header>
      <Load from={answer}>
        {({ topic, date, text, length }) => (
          <>
            <p class="small">
              {topic ? <TopicLink id={topic} /> : "No topic"} <span class="faint">{date?.slice(0, 10)}</span>
            </p>
            <p class="text">{length > READ_CHARACTERS ? `${text.replace(/\s\S{0,30}$/, "")}…` : text}</p>
            <a href={link("document", id)}>{say("Open this document")}</a>
          </>
        )}
      </Load>
    </section>
  );
}

interface ListProps {
  atlas: Atlas;
  route: Route;
  title: string;
  points: Uint32Array;
}

export function LitList({ atlas, route, title, points }: ListProps): JSX.Element {
  const narrowing = relink(route, { doc: undefined, colour: undefined });
  const [kept, keep] = usePlace("map page", { narrowing, first: 0 });
  const first = kept.narrowing === narrowing && kept.first < points.length ? kept.first : 0;
  const shown = [...points.subarray(first, first + PAGE)];
  const answer = useCall("map_documents", { numbering: atlas.numbering, points: shown }, useShared().version);
  const [from, to, total] = [first + 1, first + shown.length, points.length].map((each) => each.toLocaleString("en"));
  const pager = points.length > PAGE && (
    <div class="row map-pager">
      <Button class="quiet" data-repeats isOff={first === 0} action={() => keep({ narrowing, first: first - PAGE })}>
        Previous
      </Button>
      <span class="faint small">
        {from}–{to} of {total}
      </span>
      <Button
        class="quiet"
        data-repeats
        isOff={first + PAGE >= points.length}
        action={() => keep({ narrowing, first: first + PAGE })}
      >
        Next
      </Button>
    </div>
  );
  return (
    <Card title={title} tools={pager}>
      <Load from={answer}>
        {({ documents }) =>
          documents.map((summary) => (
            <article key={summary.id} class="map-entry">
              <h3>
                <a href={relink(route, { doc: summary.id })}>{summary.title || summary.id}</a>
              </h3>
              <Excerpt summary={summary} />
            </article>
          ))
        }
      </Load>
    </Card>
  );
}
