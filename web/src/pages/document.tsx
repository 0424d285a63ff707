import type { JSX } from "preact";
import { stored } from "../api";
import { COLOUR_COUNT, colour } from "../format";
import { link, type Route } from "../route";
import { useCall, useShared } from "../state";
import type { DocumentView } from "../types";
import { Bars, Card, Empty, LevelTabs, Load, levelOf, TopicLink } from "../widgets";

function Spending({ view }: { view: DocumentView }): JSX.Element {
  const text = view.pieces.map((piece) => piece.text).join("");
  const amounts = [...text.matchAll(/(.+?) ([\d.]+)(?: · |$)/gs)].slice(0, 30);
  if (amounts.length === 0) return <Empty>This client has no purchases.</Empty>;
  return <Bars bars={amounts.map(([, label, amount]) => ({ label, value: Number(amount), text: amount }))} />;
}

function ColouredText({ view }: { view: DocumentView }): JSX.Element {
  const { byId } = useShared();
  const hues = new Map(view.topics.slice(0, COLOUR_COUNT).map(({ id }, index) => [id, colour(index)]));
  if (view.pieces.every(({ text }) => text.trim() === "")) return <Empty>It has no text.</Empty>;
  return (
    <>
      <div class="text">
        {view.pieces.map(({ text, topic }, index) =>
          hues.has(topic) ? (
            <span
              key={index}
              class="word"
              style={{ "--hue": hues.get(topic) }}
              title={`${topic} ${byId.get(topic)?.name}`}
            >
              {text}
            </span>
          ) : (
            (index === 0 ? text.trimStart() : text).replaceAll("\f", "")
          ),
        )}
      </div>
      {view.cut && <p class="faint">Only its start is shown.</p>}
    </>
  );
}

function Similar({ id }: { id: string }): JSX.Element {
  const { overview, version } = useShared();
  const found = useCall("search", { doc: id, k: 8 }, version);
  return (
    <Card
      title={overview.info.profiles ? "Similar clients" : "Similar documents"}
      tools={<a href={link("search", "", { doc: id })}>More</a>}
    >
      <Load from={found}>
        {({ hits, message }) =>
          hits.length === 0 ? (
            <Empty>{message}</Empty>
          ) : (
            <ul class="list">
              {hits.map((hit) => (
                <li key={hit.id}>
                  <a href={link("document", hit.id)}>
                    {hit.title || (
                      <>
                        <span class="id">{hit.id}</span> {hit.snippet}
                      </>
                    )}
                  </a>
                </li>
              ))}
            </ul>
          )
        }
      </Load>
    </Card>
  );
}

export function DocumentPage({ route }: { route: Route }): JSX.Element {
  const shared = useShared();
  const level = levelOf(shared, route);
  const { profiles } = shared.overview.info;
  const shown = (value: unknown): string =>
    [value]
      .flat()
      .map((item) => (typeof item === "object" ? JSON.stringify(item) : String(item)))
      .join(", ");
  const page = (view: DocumentView): JSX.Element => {
    const fields = Object.entries({ id: view.id, date: view.date, ...view.fields }).filter(
      ([name, value]) => value !== null && shown(value) !== "" && !(profiles && name === "thin"),
    );
    return (
      <>
        <div class="heading">
          <h1>
            {view.title || `${profiles ? "Client" : "Document"} ${view.id}`}{" "}
            {profiles && view.fields.thin === true && <span class="badge">few purchases</span>}
          </h1>
        </div>
        <div class="columns wide">
          <Card title={profiles ? "Spending" : "Text"}>
            {profiles ? <Spending view={view} /> : <ColouredText view={view} />}
          </Card>
          <div>
            <Card title="Topics" tools={!stored && <LevelTabs route={route} level={level} />}>
              {view.topics.length === 0 ? (
                <Empty>No topic fits it.</Empty>
              ) : (
                <Bars
                  bars={view.topics.slice(0, COLOUR_COUNT).map(({ id, weight }, index) => ({
                    label: <TopicLink id={id} />,
                    value: weight,
                    colour: colour(index),
                  }))}
                />
              )}
              {view.topics.length > 0 && (
                <p class="faint">
                  {view.topic ? (
                    <>
                      Main topic: <TopicLink id={view.topic} />
                    </>
                  ) : (
                    "It has no main topic, since several weigh about the same."
                  )}
                </p>
              )}
            </Card>
            <Card title="About">
              <dl>
                {fields.map(([name, value]) => (
                  <>
                    <dt>{name}</dt>
                    <dd>{shown(value)}</dd>
                  </>
                ))}
              </dl>
            </Card>
            {!stored && <Similar id={view.id} />}
          </div>
        </div>
      </>
    );
  };
  return <Load from={useCall("document", { id: route.item, level }, shared.version)}>{page}</Load>;
}
