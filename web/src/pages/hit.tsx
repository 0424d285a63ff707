import type { ComponentChildren, JSX } from "preact";
import { link } from "../route";
import type { Hit } from "../types";
import { TopicLink } from "../widgets";

function Passage({ hit }: { hit: Hit }): JSX.Element {
  if (hit.matches.length === 0) return <p>{hit.snippet}</p>;
  const words = hit.matches
    .toSorted((a, b) => b.length - a.length)
    .map((word) => word.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
  // Chinese and Japanese words have no spaces around them.
  const letter = "[\\p{Script=Latin}\\p{Script=Cyrillic}\\p{Script=Greek}\\p{N}]";
  const pieces = hit.snippet.split(new RegExp(`(?<!${letter})(${words.join("|")})(?!${letter})`, "u"));
  return <p>{pieces.map((piece, index) => (index % 2 === 1 ? <mark key={index}>{piece}</mark> : piece))}</p>;
}

export function HitRow({
  hit,
  rank,
  twins = 0,
  children,
}: {
  hit: Hit;
  rank: number;
  twins?: number;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <article class="hit">
      <div>
        <h3>
          <span class="id">{rank}</span> <a href={link("document", hit.id)}>{hit.title || hit.id}</a>{" "}
          <span class="faint small">
            {hit.page && `page ${hit.page} `}
            {hit.date}
            {twins > 0 && ` and ${twins} nearly the same`}
          </span>
        </h3>
        <Passage hit={hit} />
        <p class="faint small reasons">
          {hit.words.length > 0 && <span>Shares {hit.words.join(", ")}</span>}
          {hit.reason && <span>{hit.reason}</span>}
          {hit.topics.map(({ id }) => (
            <TopicLink key={id} id={id} />
          ))}
        </p>
      </div>
      <div class="row">{children}</div>
    </article>
  );
}
