// The documents of the workspace: what it holds, adding, removing, and what is new.
import "./data.css";
import type { JSX } from "preact";
import { link, type Route } from "../../shell/route";
import { Tabs } from "../../ui/layout";
import { Adding } from "./adding";
import { Changes } from "./changes";
import { Holdings } from "./holdings";
import { Removing } from "./removing";

const VIEWS: [item: string, title: string, View: (props: { route: Route }) => JSX.Element][] = [
  ["", "Overview", Holdings],
  ["add", "Add", Adding],
  ["new", "What is new", Changes],
  ["remove", "Remove", Removing],
];

export function DataPage({ route }: { route: Route }): JSX.Element {
  const current = Math.max(
    0,
    VIEWS.findIndex(([item]) => item === route.item),
  );
  const View = VIEWS[current]?.[2] ?? Holdings;
  return (
    <div class="data">
      <Tabs label="Tasks" current={current} tabs={VIEWS.map(([item, title]) => [title, link("data", item)])} />
      <View route={route} />
    </div>
  );
}
