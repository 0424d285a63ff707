// The topics of one level, to sort and to look through.
import type { JSX } from "preact";
import { runJob } from "../../shell/actions";
import { type Route, relink } from "../../shell/route";
import { documents, say } from "../../shell/wording";
import { levelOf, useShared } from "../../shell/workspace";
import type { Topic } from "../../types";
import { Button } from "../../ui/controls";
import { holds } from "../../ui/find";
import { decimal, percent } from "../../ui/format";
import { Card, Empty, Fold, useFirst } from "../../ui/layout";
import { Badges, LevelTabs, TopicLink, wordsOf } from "../../ui/topics";
import { coherenceInWords, useCoherence, useStability } from "./scores";

interface Column {
  key: string;
  title: string;
  meaning: string;
  value: (topic: Topic) => number | undefined;
  cell: (topic: Topic) => JSX.Element | string | undefined;
}

function useColumns(level: number): Column[] {
  const [coherence, stability] = [useCoherence(level), useStability(level)];
  const grades = coherenceInWords(coherence);
  const columns: Column[] = [
    {
      key: "size",
      title: "Documents",
      meaning: "The documents whose main topic it is.",
      value: ({ size }) => size,
      cell: ({ size }) => size.toLocaleString("en"),
    },
    {
      key: "share",
      title: "Share",
      meaning: "Its mean weight in a document, so it also counts those that are only partly about it.",
      value: ({ share }) => share,
      cell: ({ share }) => percent(share),
    },
    {
      key: "coherence",
      title: "Coherence",
      meaning: "How often its top words appear together. A quarter of the topics are tighter, and a quarter looser.",
      value: ({ id }) => coherence.get(id),
      cell: ({ id }) => <span title={decimal(coherence.get(id))}>{grades.get(id)}</span>,
    },
    {
      key: "stability",
      title: "Stability",
      meaning: "How many of its top words come back when the topics are found again in other documents.",
      value: ({ id }) => stability.get(id),
      cell: ({ id }) => percent(stability.get(id) ?? 0),
    },
  ];
  return stability.size > 0 ? columns : columns.slice(0, -1);
}

function Meanings({ columns, level }: { columns: Column[]; level: number }): JSX.Element {
  const rest = useShared().levels.find((each) => each.level === level);
  return (
    <>
      {rest && rest.without_topic > 0 && (
        <p class="faint">
          No single topic fits {documents(rest.without_topic)} ({percent(rest.without_topic / rest.documents)}).
        </p>
      )}
      <Fold title="What the columns mean">
        {columns.map(({ key, title, meaning }) => (
          <p key={key}>
            <strong>{say(title)}.</strong> {say(meaning)}
          </p>
        ))}
        {rest && rest.background > 0 && (
          <p>{say(`The shares leave out the background, which is ${percent(rest.background)} of the text.`)}</p>
        )}
        {!columns.some(({ key }) => key === "stability") && (
          <Button writes action={() => runJob("score", { level, measures: "stability" })}>
            Measure stability too
          </Button>
        )}
      </Fold>
    </>
  );
}

export function TopicList({ route, typed }: { route: Route; typed: string }): JSX.Element {
  const shared = useShared();
  const level = levelOf(shared, route);
  const columns = useColumns(level);
  const sort = route.query.get("sort") ?? "size";
  const sorted = columns.find(({ key }) => key === sort.replace("-", ""));
  const rank = (topic: Topic): number => (sort.startsWith("-") ? 1 : -1) * (sorted?.value(topic) ?? 0);
  const theme = shared.byId.get(route.query.get("under") ?? "");
  const isUnder = (topic?: Topic): boolean =>
    !!topic && (topic === theme || isUnder(shared.byId.get(topic.parents[0] ?? "")));
  const topics = shared.topics
    .filter((topic) => topic.level === level && !topic.dead && (!theme || isUnder(topic)))
    .filter((topic) => holds(`${topic.id} ${topic.name} ${wordsOf(topic)}`, typed))
    .sort((a, b) => Number(a.background) - Number(b.background) || rank(a) - rank(b));
  const [shown, more] = useFirst("topics", topics);
  const kind = (column: Column): string => (column === (sorted ?? columns[0]) ? "number" : "number optional");
  return (
    <Card title={theme ? `Under “${theme.name}”` : "All topics"} tools={<LevelTabs route={route} level={level} />}>
      <table class="topics">
        <thead>
          <tr>
            <th>Topic</th>
            {columns.map((column) => (
              <th
                key={column.key}
                class={kind(column)}
                aria-sort={column === sorted ? (sort === column.key ? "descending" : "ascending") : undefined}
              >
                <a href={relink(route, { sort: sort === column.key ? `-${sort}` : column.key })}>{say(column.title)}</a>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((topic) => (
            <tr key={topic.id}>
              <td>
                <TopicLink id={topic.id} /> <Badges topic={topic} />
                <div class="faint small">{wordsOf(topic)}</div>
              </td>
              {columns.map((column) => (
                <td key={column.key} class={kind(column)}>
                  {topic.background ? "–" : column.cell(topic)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {shown.length === 0 && <Empty>No topic matches.</Empty>}
      {more}
      <Meanings columns={columns} level={level} />
    </Card>
  );
}
