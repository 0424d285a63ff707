import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useCall } from "../../shell/loading";
import { link, type Route, relink } from "../../shell/route";
import { levelOf, useShared } from "../../shell/workspace";
import type { DocumentView, TextPiece } from "../../types";
import { Bars } from "../../ui/bars";
import { COLOUR_COUNT, colour } from "../../ui/format";
import { Card, Empty, Load } from "../../ui/layout";
import { LevelTabs, TopicLink } from "../../ui/topics";
import "./document.css";

function Spending({ view }: { view: DocumentView }): JSX.Element {
  const text = view.pieces.map((piece) => piece.text).join("");
  const amounts = [...text.matchAll(/(.+?) ([\d.]+)(?: · |$)/gs)].slice(0, 30);
  if (amounts.length === 0) return <Empty>This client has no purchases.</Empty>;
  return <Bars bars={amounts.map(([, label, amount]) => ({ label, value: Number(amount), text: amount }))} />;
}

/** A long text is shown this many characters at a time. They fit the 200 KB that the server colours. */
const PART = 50_000;

/** The pieces that lie between two offsets. Those count code points, as the library does. */
function piecesBetween(view: DocumentView, begin: number, end: number): TextPiece[] {
  let at = view.begin;
  return view.pieces.flatMap(({ text, topic }) => {
    const characters = [...text];
    const own = characters.slice(Math.max(0, begin - at), Math.max(0, end - at));
    at += characters.length;
    return own.length > 0 ? [{ text: own.join(""), topic }] : [];
  });
}

function ColouredText({ view, route }: { view: DocumentView; route: Route }): JSX.Element {
  const { byId } = useShared();
  const passage = useRef<HTMLElement>(null);
  const [begin = 0, end = 0] = ["begin", "end"].map((key) => Number(route.query.get(key)) || 0);
  useEffect(() => {
    // After the page's own scroll to its top.
    const frame = requestAnimationFrame(() =>
      passage.current ? passage.current.scrollIntoView({ block: "center" }) : scrollTo(0, 0),
    );
    return () => cancelAnimationFrame(frame);
  }, [view.id, view.begin, begin]);
  const hues = new Map(view.topics.slice(0, COLOUR_COUNT).map(({ id }, index) => [id, colour(index)]));
  if (view.length === 0) return <Empty>It has no text.</Empty>;
  let page = view.page;
  const withPages = (text: string): ComponentChildren =>
    text
      .split("\f")
      .map((part, index) => [index > 0 && page !== null && <span class="page">page {++page}</span>, part]);
  const coloured = (from: number, to: number): ComponentChildren =>
    piecesBetween(view, from, to).map(({ text, topic }, index) =>
      hues.has(topic) ? (
        <span key={index} class="word" style={{ "--hue": hues.get(topic) }} title={`${topic} ${byId.get(topic)?.name}`}>
          {text}
        </span>
      ) : (
        withPages(text)
      ),
    );
  const before = coloured(0, begin);
  const within = coloured(begin, end);
  const after = coloured(Math.max(begin, end), Infinity);
  return (
    <>
      {view.begin > 0 && (
        <p>
          <a href={relink(route, { from: Math.max(0, view.begin - PART) })}>Earlier text</a>
          {view.page !== null && <span class="faint"> · page {view.page}</span>}
        </p>
      )}
      <div class="text">
        {before}
        {end > Math.max(begin, view.begin) && begin < view.begin + PART && (
          <mark ref={passage} class="passage">
            {within}
          </mark>
        )}
        {after}
      </div>
      {view.cut && <a href={relink(route, { from: view.begin + PART })}>Later text</a>}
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
            {profiles ? <Spending view={view} /> : <ColouredText view={view} route={route} />}
          </Card>
          <div>
            <Card title="Topics" tools={<LevelTabs route={route} level={level} />}>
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
            <Similar id={view.id} />
          </div>
        </div>
      </>
    );
  };
  // The part that holds the passage, unless the reader has moved on.
  const passage = Number(route.query.get("begin")) || 0;
  const begin = Number(route.query.get("from") ?? (passage < 0.9 * PART ? 0 : passage - PART / 5)) || 0;
  const found = useCall("document", { id: route.item, level, begin, end: begin + PART }, shared.version);
  return <Load from={found}>{page}</Load>;
}
