// Every figure of one level, to look at and to save.
import type { JSX } from "preact";
import { AskedFigure, SharesByField, SharesOverTime } from "../../figures/asked";
import { type Route, relink } from "../../shell/route";
import { levelOf, subjectsOf, useShared } from "../../shell/workspace";
import { Tabs } from "../../ui/layout";
import { LevelTabs } from "../../ui/topics";

export function FiguresPage({ route }: { route: Route }): JSX.Element {
  const shared = useShared();
  const level = levelOf(shared, route);
  const topics = subjectsOf(shared, level)
    .filter(({ dead }) => !dead)
    .sort((a, b) => b.size - a.size)
    .map(({ id }) => id);
  const views: [name: string, title: string, view: JSX.Element | false][] = [
    ["tree", "Sizes", <AskedFigure key="tree" asked={{ kind: "tree", level }} />],
    ["words", "Words", <AskedFigure key="words" asked={{ kind: "words", topics }} />],
    ["topics", "Map of topics", <AskedFigure key="topics" asked={{ kind: "topics", level }} />],
    ["documents", "Map of documents", <AskedFigure key="documents" asked={{ kind: "documents", level }} />],
    ["time", "Over time", shared.overview.dated && <SharesOverTime asked={{ topics }} route={route} />],
    ["groups", "By group", shared.overview.fields.length > 0 && <SharesByField asked={{ topics }} route={route} />],
  ];
  const offered = views.filter(([, , view]) => view);
  const current = Math.max(
    0,
    offered.findIndex(([name]) => name === route.query.get("figure")),
  );
  return (
    <>
      <div class="heading">
        <h1>Figures</h1>
        <Tabs
          label="Figures"
          current={current}
          tabs={offered.map(([figure, title]) => [title, relink(route, { figure })])}
        />
        <LevelTabs route={route} level={level} />
      </div>
      {offered[current]?.[2]}
    </>
  );
}
