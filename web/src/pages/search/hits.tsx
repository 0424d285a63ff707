import type { JSX } from "preact";
import { type Route, relink } from "../../shell/route";
import type { Hit, SearchResult } from "../../types";
import { Button } from "../../ui/controls";
import { downloadCsv } from "../../ui/download";
import { counted } from "../../ui/format";
import { Card } from "../../ui/layout";
import { groupName, judged, MOST_HITS, wantedHits } from "./asking";
import { HitRow } from "./hit";

/** Those of the chosen group, or all. */
export function shownHits({ hits, map }: SearchResult, route: Route): Hit[] {
  const group = map.groups.find(({ name }) => groupName(name) === route.query.get("group"));
  return hits.filter(({ id }) => !group || group.hits.includes(id));
}

function saveHits(hits: Hit[]): void {
  downloadCsv("hits.csv", [
    ["rank", "id", "score", "title", "date", "topics", "words", "passage", "page", "begin", "end", "copies"],
    ...hits.map((hit, index) => [
      index + 1,
      hit.id,
      hit.score,
      hit.title,
      hit.date ?? "",
      hit.topics.map(({ id }) => id).join(" "),
      hit.reason ?? hit.words.join(", "),
      hit.snippet,
      hit.page ?? "",
      hit.passages[0]?.begin ?? "",
      hit.passages[0]?.end ?? "",
      hit.copies.join(", "),
    ]),
  ]);
}

export function Hits({ hits, route, isOld }: { hits: Hit[]; route: Route; isOld?: boolean }): JSX.Element {
  const isUnfolded = route.query.has("unfold");
  const tools = (
    <>
      {(isUnfolded || hits.some(({ copies }) => copies.length > 0)) && (
        <a href={relink(route, { group: "", unfold: isUnfolded ? "" : 1 })}>
          {isUnfolded ? "Fold copies" : "Unfold copies"}
        </a>
      )}
      <Button class="quiet" isOff={isOld} action={() => saveHits(hits)}>
        Download as CSV
      </Button>
    </>
  );
  const judge = (verdict: "yes" | "no", id: string, label: string, sign: string): JSX.Element => (
    <a class="button" href={judged(route, verdict, id)} title={label} aria-label={label} aria-disabled={isOld}>
      {sign}
    </a>
  );
  const wanted = wantedHits(route);
  return (
    <Card title={counted(hits.length, "hit")} tools={tools}>
      <p class="faint small">Use + for more like a hit, and − for fewer.</p>
      {hits.map((hit, index) => (
        <HitRow key={hit.id} hit={hit} rank={index + 1}>
          {judge("yes", hit.id, "More like this", "+")}
          {judge("no", hit.id, "Less like this", "−")}
        </HitRow>
      ))}
      {hits.length === wanted && wanted < MOST_HITS && (
        <p>
          <a class="button" href={relink(route, { k: Math.min(MOST_HITS, wanted + 40) })}>
            More hits
          </a>
        </p>
      )}
    </Card>
  );
}
