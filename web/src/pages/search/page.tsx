import type { ComponentChildren, JSX } from "preact";
import { useCall, useLast } from "../../shell/loading";
import { link, type Route, relink } from "../../shell/route";
import { documents, isOfPurchases, plain, say } from "../../shell/wording";
import { useShared } from "../../shell/workspace";
import type { Hit, SearchResult } from "../../types";
import { filtersOf } from "../../ui/conditions";
import { Filters } from "../../ui/filters";
import { Lead, Load } from "../../ui/layout";
import { queryOf } from "../../ui/query";
import { TopicLink } from "../../ui/topics";
import { AFRESH, isAsked, searchArguments, wantedHits } from "./asking";
import { Hits, shownHits } from "./hits";
import { Narrowing } from "./narrowing";
import { Refinements, SearchOptions } from "./options";
import { QueryForm } from "./query_form";
import "./search.css";

function conclusion(result: SearchResult, hits: Hit[], text: string, route: Route): ComponentChildren {
  if (hits.length === 0) return plain(result.message ?? "Nothing was found.");
  const quoted = text && (text.length > 80 ? " for what you pasted" : ` for “${text}”`);
  const count = documents(hits.length);
  const found = route.query.has("group")
    ? `This group has ${count} of the first ${result.map.size} found${quoted}.`
    : hits.length < wantedHits(route)
      ? `Found ${count}${quoted}.`
      : `Here are the best ${count}${quoted}.`;
  // A hit's first topic is the one that it shares most with the query.
  const byTopic = [...Map.groupBy(hits, ({ topics }) => topics[0]?.id)].filter(([id]) => id);
  const [id, members = []] = byTopic.sort((a, b) => b[1].length - a[1].length)[0] ?? [];
  if (!id || 3 * members.length < hits.length) return found;
  return (
    <>
      {found}{" "}
      {hits.length === 1
        ? "It is"
        : members.length === hits.length
          ? "All are"
          : `${members.length} of them ${members.length === 1 ? "is" : "are"}`}{" "}
      about <TopicLink id={id} />.
    </>
  );
}

/** The map can search for a query within one topic by itself. Any other list of hits is handed to it by their ids. */
function mapLink(route: Route, hits: Hit[]): string {
  const { query } = route;
  const isOwn = ["pasted", "doc", "topic", "yes", "no", "group", "method", "plain"].some((key) => query.has(key));
  const within = query.getAll("within");
  if (isOwn || within.length > 1) return link("map", "", { hit: hits.map(({ id }) => id) });
  return link("map", "", { q: query.getAll("q"), topic: within, ...filtersOf(route) });
}

function Remarks({ result, route }: { result: SearchResult; route: Route }): JSX.Element {
  return (
    <>
      {result.reading.text && (
        <p class="note">
          {result.reading.text} <a href={relink(route, { plain: 1, group: "" })}>Search just as typed</a>
        </p>
      )}
      {result.hits.length > 0 && result.message && <p class="note">{plain(result.message)}</p>}
      {result.hits.length > 0 && result.unknown_words.length > 0 && (
        <p class="faint small">
          {say("No document has")} {result.unknown_words.slice(0, 20).join(", ")}
          {result.unknown_words.length > 20 ? " and others." : "."}
        </p>
      )}
    </>
  );
}

export function SearchPage({ route }: { route: Route }): JSX.Element {
  const { overview, version } = useShared();
  const text = queryOf(route);
  const given = isAsked(route) && text !== null ? searchArguments(route, text) : null;
  const found = useLast(useCall("search", given, version));
  const result = given && found.value;
  const hits = result ? shownHits(result, route) : [];
  const said = (): ComponentChildren => {
    if (text === null) return "What was pasted here is no longer kept. Paste it again.";
    if (given && found.error) return "This search cannot be made.";
    if (given) return result && !found.isOld ? conclusion(result, hits, text, route) : "Searching…";
    const how = isOfPurchases.value ? "what they buy" : "a few words or by a whole page";
    return `Search ${documents(overview.info.documents)} by ${how}.`;
  };
  const onMap = hits.length > 0 && (
    <a class="button primary" href={mapLink(route, hits)}>
      See them on the map
    </a>
  );
  return (
    <>
      <Lead title="Search" next={onMap}>
        <span role="status">{said()}</span>
      </Lead>
      <QueryForm route={route} applied={text ?? ""} />
      <Filters route={route} within={route.query.getAll("within")} resets={AFRESH}>
        <Refinements route={route} />
      </Filters>
      <SearchOptions route={route} />
      {given && (
        <Load from={found}>
          {(value) => (
            <div aria-busy={found.isOld}>
              <Remarks result={value} route={route} />
              {hits.length > 0 && (
                <div class="columns wide">
                  <Hits hits={hits} route={route} isOld={found.isOld} />
                  <div>
                    <Narrowing map={value.map} route={route} />
                  </div>
                </div>
              )}
            </div>
          )}
        </Load>
      )}
    </>
  );
}
