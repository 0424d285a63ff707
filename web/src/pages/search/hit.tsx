import type { ComponentChildren, JSX } from "preact";
import { link } from "../../shell/route";
import { say } from "../../shell/wording";
import type { Hit, HitPassage } from "../../types";
import { DocumentChips } from "../../ui/document_chips";
import { Fold } from "../../ui/layout";
import { lighter } from "../../ui/lit";
import { TopicLink } from "../../ui/topics";

const MOST_LIT = 60;

/** It opens at the passage, with all that matched lit. */
function passageLink(hit: Hit, passage: HitPassage | undefined): string {
  const lit = new Set(
    [...hit.passages.flatMap(({ matches }) => matches), ...hit.words].map((form) => form.toLowerCase()),
  );
  return link("document", hit.id, { begin: passage?.begin, end: passage?.end, lit: [...lit].slice(0, MOST_LIT) });
}

function Passages({ hit }: { hit: Hit }): JSX.Element {
  return (
    <>
      <p>{lighter(hit.matches)(hit.snippet)}</p>
      {hit.passages.slice(1).map((passage) => (
        <p key={passage.begin} class="further small">
          <a href={passageLink(hit, passage)}>
            {passage.page ? `Page ${passage.page}` : "Also"}
            {passage.by === "vectors" && ", by meaning"}
          </a>{" "}
          {lighter(passage.matches)(passage.text)}
        </p>
      ))}
    </>
  );
}

function Copies({ hit }: { hit: Hit }): JSX.Element {
  const ids = hit.copies;
  return (
    <Fold name={`copies ${hit.id}`} title={ids.length === 1 ? "1 copy" : `${ids.length.toLocaleString("en")} copies`}>
      <DocumentChips name={`copies ${hit.id}`} ids={ids} step={30} />
    </Fold>
  );
}

export function HitRow({ hit, rank, children }: { hit: Hit; rank: number; children: ComponentChildren }): JSX.Element {
  return (
    <article class="hit">
      <div>
        <h3>
          <span class="id">{rank}</span>{" "}
          <a href={passageLink(hit, hit.passages[0])}>
            {hit.title ? lighter(hit.words, { anyCase: true })(hit.title) : `${say("Document")} ${hit.id}`}
          </a>{" "}
          <span class="faint small">
            {hit.page && `page ${hit.page} `}
            {hit.date}
            {hit.duplicate_of && ` a copy of ${hit.duplicate_of}`}
          </span>
        </h3>
        {!hit.duplicate_of && <Passages hit={hit} />}
        <p class="faint small reasons">
          {hit.words.length > 0 && <span>Has {hit.words.join(", ")}</span>}
          {hit.reason && <span>{hit.reason}</span>}
          {hit.topics.map(({ id }) => (
            <TopicLink key={id} id={id} />
          ))}
        </p>
        {hit.copies.length > 0 && <Copies hit={hit} />}
      </div>
      <div class="row">{children}</div>
    </article>
  );
}
