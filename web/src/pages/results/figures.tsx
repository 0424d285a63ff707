// Every figure of one level, to look at and to save.
import type { JSX } from "preact";
import { AskedFigure, SharesByField, SharesOverTime } from "../../figures/asked";
import { useCall } from "../../shell/loading";
import { link, type Route, relink } from "../../shell/route";
import { say } from "../../shell/wording";
import { bySize, levelOf, useShared } from "../../shell/workspace";
import { counted } from "../../ui/format";
import { Lead, Tabs } from "../../ui/layout";
import { LevelTabs } from "../../ui/topics";

const MOST_PANELS = 240;

function Movement({ level }: { level: number }): string {
  const { value } = useCall("trends", { level }, useShared().stamp);
  if (!value) return "How each topic's share moves.";
  const moving = value.rows
    .filter(({ trend }) => trend !== "steady")
    .sort((a, b) => Math.abs(b.change) - Math.abs(a.change));
  const [most] = moving;
  if (!most) return "No topic's share rose or fell beyond chance.";
  const rising = moving.filter(({ change }) => change > 0).length;
  const lead = `“${most.name}” ${most.change > 0 ? "rose" : "fell"} most, by ${Math.abs(100 * most.change).toFixed(1)} points`;
  return `${counted(rising, "topic")} rose and ${moving.length - rising} fell beyond chance. ${lead}.`;
}

export function Figures({ route }: { route: Route }): JSX.Element {
  const shared = useShared();
  const level = levelOf(shared, route);
  const all = bySize(shared, level);
  const topics = all.slice(0, MOST_PANELS).map(({ id }) => id);
  const { dated, fields } = shared.overview;
  const views: [name: string, title: string, view: JSX.Element | false][] = [
    ["tree", "Sizes", <AskedFigure key="tree" asked={{ kind: "tree", level }} />],
    ["words", "Words", <AskedFigure key="words" asked={{ kind: "words", topics }} />],
    ["topics", "Map of topics", <AskedFigure key="topics" asked={{ kind: "topics", level }} />],
    ["documents", "Map of documents", <AskedFigure key="documents" asked={{ kind: "documents", level }} />],
    ["time", "Over time", dated && <SharesOverTime asked={{ topics }} route={route} />],
    ["groups", "By group", fields.length > 0 && <SharesByField asked={{ topics }} route={route} />],
  ];
  const offered = views.filter(([, , view]) => view);
  const current = Math.max(
    0,
    offered.findIndex(([name]) => name === route.query.get("figure")),
  );
  const [name, , view] = offered[current] ?? [];
  const hasPanels = ["words", "time", "groups"].includes(name ?? "");
  return (
    <>
      <Lead
        title="Figures"
        next={
          <a class="button primary" href={link("results")}>
            Get them in a report
          </a>
        }
      >
        {name === "time" ? (
          <Movement level={level} />
        ) : (
          `Of ${counted(all.length, "topic")}, the largest is “${all[0]?.name}”.`
        )}{" "}
        {hasPanels && all.length > MOST_PANELS && `The ${MOST_PANELS} largest are drawn. `}
        Each figure saves as SVG or PNG, and its numbers as CSV.
      </Lead>
      <div class="heading">
        <Tabs
          label="Figures"
          current={current}
          tabs={offered.map(([figure, title]) => [say(title), relink(route, { figure })])}
        />
        <span class="grow" />
        <LevelTabs route={route} level={level} />
      </div>
      {view}
    </>
  );
}
