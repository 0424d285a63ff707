// A document's text, with the passage that was found, the query's words and each word's topic.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { isReturn, usePlace } from "../../shell/places";
import { type Route, relink } from "../../shell/route";
import { useShared } from "../../shell/workspace";
import type { DocumentView, TextPiece } from "../../types";
import { Card, Empty } from "../../ui/layout";
import { lighter } from "../../ui/lit";

/** A long text is shown this many characters at a time. They fit the 200 KB that the server colours. */
const PART = 50_000;

export const SHOWN_TOPICS = 8;

/** The part that holds the passage, unless the reader has moved on. */
export function partOf({ query }: Route): { begin: number; end: number } {
  const passage = Number(query.get("begin")) || 0;
  const begin = Number(query.get("from") ?? (passage < 0.9 * PART ? 0 : passage - PART / 5)) || 0;
  return { begin, end: begin + PART };
}

/** The pieces that lie between two offsets. Those count code points, as the library does. */
function piecesBetween(pieces: TextPiece[], start: number, begin: number, end: number): TextPiece[] {
  let at = start;
  return pieces.flatMap(({ text, topic }) => {
    const characters = [...text];
    const own = characters.slice(Math.max(0, begin - at), Math.max(0, end - at));
    at += characters.length;
    return own.length > 0 ? [{ text: own.join(""), topic }] : [];
  });
}

export function DocumentText({ view, route }: { view: DocumentView; route: Route }): JSX.Element {
  const { byId } = useShared();
  const lit = route.query.getAll("lit");
  const light = useMemo(() => lighter(lit, { anyCase: true }), [JSON.stringify(lit)]);
  const [isColoured, setColoured] = usePlace("coloured", lit.length === 0);
  const passage = useRef<HTMLElement>(null);
  const [begin = 0, end = 0] = ["begin", "end"].map((key) => Number(route.query.get(key)) || 0);
  useEffect(() => {
    if (isReturn()) return;
    const { top = 0, bottom = 0 } = passage.current?.getBoundingClientRect() ?? {};
    if (!passage.current) scrollTo(0, 0);
    else if (top < 0 || bottom > innerHeight) passage.current.scrollIntoView({ block: "center" });
  }, [view.id, view.begin, begin]);

  const shown = new Set(view.topics.slice(0, SHOWN_TOPICS).map(({ id }) => id));
  const pieces = isColoured ? view.pieces : [{ text: view.text, topic: "" }];
  let page = view.page;
  const withPages = (text: string): ComponentChildren =>
    text
      .split("\f")
      .map((part, index) => [index > 0 && page !== null && <span class="page">page {++page}</span>, light(part)]);
  const between = (from: number, to: number): ComponentChildren =>
    piecesBetween(pieces, view.begin, from, to).map(({ text, topic }, index) =>
      shown.has(topic) ? (
        <span key={index} class="word" style={{ "--hue": byId.get(topic)?.colour }} title={byId.get(topic)?.name}>
          {light(text)}
        </span>
      ) : (
        withPages(text)
      ),
    );
  const [before, within, after] = [between(0, begin), between(begin, end), between(Math.max(begin, end), Infinity)];
  const tools = shown.size > 0 && (
    <label class="faint">
      <input type="checkbox" checked={isColoured} onChange={() => setColoured(!isColoured)} /> Colour words by topic
    </label>
  );
  return (
    <Card title="Text" tools={tools}>
      {view.length === 0 && <Empty>It has no text.</Empty>}
      {view.begin > 0 && (
        <p>
          <a href={relink(route, { from: Math.max(0, view.begin - PART) })}>Earlier text</a>
          {view.page !== null && <span class="faint"> · page {view.page}</span>}
        </p>
      )}
      <div class="text">
        {before}
        {end > Math.max(begin, view.begin) && begin < view.begin + PART && (
          <span ref={passage} class="passage">
            {within}
          </span>
        )}
        {after}
      </div>
      {view.cut && (
        <p>
          <a href={relink(route, { from: view.begin + PART })}>Later text</a>
        </p>
      )}
    </Card>
  );
}
