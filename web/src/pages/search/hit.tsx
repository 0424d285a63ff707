import type { ComponentChildren, JSX } from "preact";
import { link } from "../../shell/route";
import type { Hit, HitPassage } from "../../types";
import { useFirst } from "../../ui/layout";
import { TopicLink } from "../../ui/topics";

function Marked({ text, matches }: { text: string; matches: string[] }): ComponentChildren {
  if (matches.length === 0) return text;
  const words = matches
    .toSorted((a, b) => b.length - a.length)
    .map((word) => word.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replaceAll(" ", "\\s+"));
  // A match is not a part of a longer word. But Chinese words and emoji need no spaces around them.
  const letter = "[\\p{Script=Latin}\\p{Script=Cyrillic}\\p{Script=Greek}\\p{N}]";
  const edge = `(?:(?<!${letter})|(?!${letter}))`;
  const pieces = text.split(new RegExp(`${edge}(${words.join("|")})${edge}`, "u"));
  return pieces.map((piece, index) => (index % 2 === 1 ? <mark key={index}>{piece}</mark> : piece));
}

function passageLink(id: string, passage: HitPassage | undefined): string {
  return link("document", id, { begin: passage?.begin, end: passage?.end });
}

function Passages({ hit }: { hit: Hit }): JSX.Element {
  return (
    <>
      <p>
        <Marked text={hit.snippet} matches={hit.matches} />
      </p>
      {hit.passages.slice(1).map((passage) => (
        <p key={passage.begin} class="further small">
          <a href={passageLink(hit.id, passage)}>
            {passage.page ? `Page ${passage.page}` : "Also"}
            {passage.by === "vectors" && ", by meaning"}
          </a>{" "}
          <Marked text={passage.text} matches={passage.matches} />
        </p>
      ))}
    </>
  );
}

function Copies({ ids }: { ids: string[] }): JSX.Element {
  const [shown, more] = useFirst("hit", ids, 30);
  return (
    <details class="small">
      <summary>{ids.length === 1 ? "1 copy" : `${ids.length.toLocaleString("en")} copies`}</summary>
      <p class="chips">
        {shown.map((id) => (
          <a key={id} href={link("document", id)}>
            {id}
          </a>
        ))}
      </p>
      {more}
    </details>
  );
}

export function HitRow({ hit, rank, children }: { hit: Hit; rank: number; children: ComponentChildren }): JSX.Element {
  return (
    <article class="hit">
      <div>
        <h3>
          <span class="id">{rank}</span> <a href={passageLink(hit.id, hit.passages[0])}>{hit.title || hit.id}</a>{" "}
          <span class="faint small">
            {hit.page && `page ${hit.page} `}
            {hit.date}
            {hit.duplicate_of && ` a copy of ${hit.duplicate_of}`}
          </span>
        </h3>
        {!hit.duplicate_of && <Passages hit={hit} />}
        <p class="faint small reasons">
          {hit.words.length > 0 && <span>Shares {hit.words.join(", ")}</span>}
          {hit.reason && <span>{hit.reason}</span>}
          {hit.topics.map(({ id }) => (
            <TopicLink key={id} id={id} />
          ))}
        </p>
        {hit.copies.length > 0 && <Copies ids={hit.copies} />}
      </div>
      <div class="row">{children}</div>
    </article>
  );
}
