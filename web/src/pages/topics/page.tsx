import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { runJob } from "../../shell/actions";
import { useCall } from "../../shell/loading";
import { attempt } from "../../shell/notices";
import { type Route, relink } from "../../shell/route";
import { isBusy } from "../../shell/status";
import { levelOf, useShared } from "../../shell/workspace";
import type { ScoreReport, Topic } from "../../types";
import { holds } from "../../ui/find";
import { counted, decimal, percent } from "../../ui/format";
import { Card, Empty, useFirst } from "../../ui/layout";
import { Badges, LevelTabs, TopicLink, wordsOf } from "../../ui/topics";
import { TopicMap } from "./tiles";
import "./topics.css";

// It takes three trainings, so it is kept while the model stays.
const stabilities = new Map<string, ScoreReport | null>();

function scoresOf(report: ScoreReport | null | undefined): Map<string, number | null | undefined> {
  return new Map(report?.topics.map(({ id, scores }) => [id, Object.values(scores)[0]]));
}

function LeftOut({ level }: { level: number }): JSX.Element | null {
  const rest = useShared().levels.find((each) => each.level === level);
  if (!rest || rest.documents === 0) return null;
  return (
    <p class="faint">
      Without a topic: {counted(rest.without_topic, "document")} ({percent(rest.without_topic / rest.documents)}).
      {rest.background > 0 && ` The shares leave out the background, which is ${percent(rest.background)} of the text.`}
    </p>
  );
}

function TopicList({ route }: { route: Route }): JSX.Element {
  const shared = useShared();
  const level = levelOf(shared, route);
  const [filter, setFilter] = useState("");
  const [, setMeasured] = useState(0);
  const measures = shared.overview.ordered ? "npmi" : "document_npmi";
  const scored = useCall("score", shared.overview.info.documents > 0 ? { level, measures } : null, shared.version);
  const key = `${shared.version} ${level}`;
  const [quality, stability] = [scoresOf(scored.value), scoresOf(stabilities.get(key))];
  const measure = (): void =>
    attempt(async () => {
      stabilities.set(key, await runJob("score", { level, measures: "stability" }));
      setMeasured((count) => count + 1);
    });

  const columns = new Map<string, (topic: Topic) => number>([
    ["topic", (topic) => shared.topics.indexOf(topic)],
    ["share", (topic) => -topic.share],
    ["documents", (topic) => -topic.size],
    ["quality", (topic) => -(quality.get(topic.id) ?? -9)],
    ["stability", (topic) => -(stability.get(topic.id) ?? -9)],
  ]);
  const sort = route.query.get("sort") ?? "share";
  const rank = columns.get(sort.replace("-", "")) ?? (() => 0);
  const isUnder = (topic?: Topic): boolean =>
    !!topic && (topic.id === route.query.get("zoom") || topic.parents.some((id) => isUnder(shared.byId.get(id))));
  const listed = shared.topics
    .filter((topic) => topic.level === level && (!route.query.has("zoom") || isUnder(topic)))
    .filter((topic) => holds(`${topic.id} ${topic.name} ${wordsOf(topic)}`, filter))
    .sort(
      (a, b) => Number(a.background) - Number(b.background) || (sort.startsWith("-") ? -1 : 1) * (rank(a) - rank(b)),
    );
  const [shown, more] = useFirst("page", listed);
  const heading = (name: string, help: string): JSX.Element => {
    const order = (name === "topic") === (sort === name) ? "ascending" : "descending";
    return (
      <th class={name === "topic" ? "" : "number"} title={help} aria-sort={sort.endsWith(name) ? order : undefined}>
        <a href={relink(route, { sort: sort === name ? `-${name}` : name })}>{name}</a>
      </th>
    );
  };
  const tools = (
    <>
      <LevelTabs route={route} level={level} />
      <input
        type="search"
        placeholder="Find a topic"
        aria-label="Find a topic"
        onInput={(event) => setFilter(event.currentTarget.value)}
      />
      {stability.size === 0 && (
        <button type="button" aria-disabled={isBusy()} onClick={measure}>
          Measure stability
        </button>
      )}
    </>
  );
  return (
    <Card title="Topics" tools={tools}>
      <table>
        <thead>
          <tr>
            {heading("topic", "Its id and name")}
            <th>words</th>
            {heading("share", "Its mean weight in a document. A level's shares add up to 100%")}
            {heading("documents", "Those whose main topic it is")}
            {heading("quality", "NPMI: do its top words appear together? 0 is chance")}
            {stability.size > 0 &&
              heading("stability", "The share of its top words that come back when other documents are drawn")}
          </tr>
        </thead>
        <tbody>
          {shown.map((topic) => (
            <tr key={topic.id}>
              <td class="name">
                <TopicLink id={topic.id} /> <Badges topic={topic} />
              </td>
              <td class="faint">{wordsOf(topic)}</td>
              <td class="number">{topic.background ? "–" : percent(topic.share)}</td>
              <td class="number">{topic.background ? "–" : topic.size.toLocaleString("en")}</td>
              <td class="number" title={scored.error?.message}>
                {scored.value || scored.error ? decimal(quality.get(topic.id)) : "…"}
              </td>
              {stability.size > 0 && (
                <td class="number">{topic.background ? "–" : percent(stability.get(topic.id) ?? 0)}</td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {shown.length === 0 && <Empty>No topic matches.</Empty>}
      {more}
      <LeftOut level={level} />
    </Card>
  );
}

export function TopicsPage({ route }: { route: Route }): JSX.Element {
  return (
    <>
      <TopicMap route={route} />
      <TopicList route={route} />
    </>
  );
}
