import type { JSX } from "preact";
import { SharesByField, SharesOverTime } from "../../figures/asked";
import { useCall } from "../../shell/loading";
import { link, type Route } from "../../shell/route";
import { documents, isOfPurchases, say } from "../../shell/wording";
import { bySize, useShared } from "../../shell/workspace";
import type { Topic, TrendTable } from "../../types";
import { percent } from "../../ui/format";
import { Fold, Lead, useFirst } from "../../ui/layout";
import { Badges, Swatch, TopicLink } from "../../ui/topics";
import { DocumentList } from "./documents";
import { Contents } from "./words";

function trendOf({ id }: Topic, { rows, first, last }: TrendTable): string {
  const row = rows.find(({ topic }) => topic === id);
  if (!row) return "";
  const points = `${(100 * Math.abs(row.change)).toFixed(Math.abs(row.change) < 0.001 ? 2 : 1)} percentage points`;
  const moved =
    row.trend === "steady" ? "showed no clear rise or fall" : `${row.change > 0 ? "rose" : "fell"} by ${points}`;
  return ` From ${first} to ${last} its share ${moved}.`;
}

function Conclusion({ topic }: { topic: Topic }): JSX.Element {
  const shared = useShared();
  const { dated, info } = shared.overview;
  const hasShare = !topic.background && !topic.dead && info.documents > 0;
  const trends = useCall("trends", dated && hasShare ? { level: topic.level } : null, shared.version).value;
  if (topic.background)
    return <>{say("It gathers the words that are common everywhere, and is no document's main topic.")}</>;
  if (topic.dead) return <>Nothing was left in this topic when the model was trained.</>;
  if (topic.size === 0) return <>{say("No document has it as its main topic.")}</>;
  const peers = bySize(shared, topic.level);
  const rank = 1 + peers.filter(({ size }) => size > topic.size).length;
  return (
    <>
      It is the main topic of {documents(topic.size)} ({percent(topic.size / info.documents)})
      {peers.length > 1 && `, and ${rank === 1 ? "the largest" : `number ${rank} by size`} of ${peers.length}`}.
      {trends && trendOf(topic, trends)}
    </>
  );
}

function Relatives({ label, ids }: { label: string; ids: string[] }): JSX.Element | null {
  const [shown, more] = useFirst(label, ids, 12);
  return ids.length === 0 ? null : (
    <p class="chips relatives">
      <span class="faint">{label}</span>
      {shown.map((id) => (
        <TopicLink key={id} id={id} />
      ))}
      {more}
    </p>
  );
}

function Details({ topic, route }: { topic: Topic; route: Route }): JSX.Element {
  const shared = useShared();
  const { overview } = shared;
  const isSubject = !topic.background && !topic.dead && overview.info.documents > 0;
  // Sizes are summed under each topic's strongest parent, so only that one is shown.
  const under = (parent: string | undefined, level: number): string[] =>
    bySize(shared, level)
      .filter(({ id, parents }) => parent && parents[0] === parent && id !== topic.id)
      .map(({ id }) => id);
  const next = isSubject && (
    <>
      <a class="button" href={link("search", "", { within: topic.id })}>
        Search within it
      </a>
      <a class="button" href={link("map", "", { topic: topic.id })}>
        See it on the map
      </a>
      <a class="button primary" href={link("review", topic.id)}>
        Name or judge it
      </a>
    </>
  );
  const title = (
    <>
      <Swatch colour={topic.colour} />
      {topic.dead ? "An empty topic" : topic.name} <span class="id">{topic.id}</span> <Badges topic={topic} />
    </>
  );
  return (
    <div class="topic-page">
      <Lead title={title} next={next}>
        <Conclusion topic={topic} />
      </Lead>
      {topic.mark?.note && <p class="note">{topic.mark.note}</p>}
      <Relatives label="Part of" ids={topic.parents.slice(0, 1)} />
      <Relatives label="Holds" ids={under(topic.id, topic.level + 1)} />
      <div class="columns">
        <div>
          {!topic.dead && <Contents topic={topic} />}
          {isSubject && overview.dated && (
            <Fold title="Over time">
              <SharesOverTime asked={{ topics: topic.id }} route={route} />
            </Fold>
          )}
          {isSubject && overview.fields.length > 0 && (
            <Fold title="By group">
              <SharesByField asked={{ topics: topic.id }} route={route} />
            </Fold>
          )}
          {isSubject && (
            <Fold title="Related">
              <Relatives label="Beside it" ids={under(topic.parents[0], topic.level)} />
              <Relatives label="Also near" ids={topic.parents.slice(1)} />
              <p>
                <a href={link("search", "", { topic: topic.id, where: `@topic!=${topic.id}` })}>
                  {isOfPurchases.value
                    ? "Clients of other topics who have much of this one"
                    : "Documents of other topics that have much of this one"}
                </a>
              </p>
            </Fold>
          )}
        </div>
        {isSubject && <DocumentList route={route} within={topic.id} />}
      </div>
    </div>
  );
}

export function TopicPage({ route }: { route: Route }): JSX.Element {
  const topic = useShared().byId.get(route.item);
  if (topic) return <Details topic={topic} route={route} />;
  const next = (
    <a class="button primary" href={link("topics")}>
      See all topics
    </a>
  );
  return (
    <Lead title="No such topic" next={next}>
      This model has no topic “{route.item}”. It may have been merged or split.
    </Lead>
  );
}
