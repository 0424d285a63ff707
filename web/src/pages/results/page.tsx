// What the user takes away: their table, a report, figures, comparisons and the method.
import type { JSX } from "preact";
import { link, type Route } from "../../shell/route";
import { useShared } from "../../shell/workspace";
import { Tabs } from "../../ui/layout";
import { Downloads } from "./downloads";
import { Effects } from "./effects";
import { Figures } from "./figures";
import { Method } from "./method";
import "./results.css";

export function ResultsPage({ route }: { route: Route }): JSX.Element {
  const { dated, fields } = useShared().overview;
  const parts = [
    { item: "", title: "Table and report", View: Downloads },
    { item: "figures", title: "Figures", View: Figures },
    ...(dated || fields.length > 0 ? [{ item: "effects", title: "Differences", View: Effects }] : []),
    { item: "method", title: "Method", View: Method },
  ];
  const current = Math.max(
    0,
    parts.findIndex(({ item }) => item === route.item),
  );
  const View = parts[current]?.View ?? Downloads;
  return (
    <>
      <Tabs label="Results" current={current} tabs={parts.map(({ item, title }) => [title, link("results", item)])} />
      <View route={route} />
    </>
  );
}
