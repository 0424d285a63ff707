import type { JSX } from "preact";
import { link, type Route } from "../../shell/route";
import { Tabs } from "../../ui/layout";
import { Bank } from "./bank";
import { Cards } from "./cards";
import { Compare } from "./compare";
import { Count } from "./count";
import { Details } from "./details";
import { History } from "./history";
import { Train } from "./train";
import "./models.css";

const VIEWS: [name: string, title: string, view: (props: { route: Route }) => JSX.Element][] = [
  ["", "Models", Cards],
  ["count", "How many topics?", Count],
  ["history", "History", History],
  ["compare", "Compare", Compare],
  ["bank", "Bank", Bank],
  ["details", "Details", Details],
];

export function ModelsPage({ route }: { route: Route }): JSX.Element {
  const current = Math.max(
    0,
    VIEWS.findIndex(([name]) => name === route.item),
  );
  const Chosen = route.item === "train" ? Train : (VIEWS[current]?.[2] ?? Cards);
  return (
    <>
      <div class="heading">
        <Tabs label="Views" current={current} tabs={VIEWS.map(([name, title]) => [title, link("models", name)])} />
      </div>
      <Chosen route={route} />
    </>
  );
}
