// The cards beside a document's text.
import { Fragment, type JSX } from "preact";
import { useCall } from "../../shell/loading";
import { link, type Route } from "../../shell/route";
import { isOfPurchases, plain, say } from "../../shell/wording";
import { levelOf, useShared } from "../../shell/workspace";
import type { DocumentView } from "../../types";
import { Bars } from "../../ui/bars";
import { Card, Empty, Load } from "../../ui/layout";
import { LevelTabs, TopicLink } from "../../ui/topics";
import { RemoveButton } from "./removing";
import { SHOWN_TOPICS } from "./text";

export function Mixture({ view, route }: { view: DocumentView; route: Route }): JSX.Element {
  const shared = useShared();
  const bars = view.topics.slice(0, SHOWN_TOPICS).map(({ id, weight }) => ({
    label: <TopicLink id={id} />,
    value: weight,
    colour: shared.byId.get(id)?.colour,
  }));
  return (
    <Card title="Its topics' shares" tools={<LevelTabs route={route} level={levelOf(shared, route)} />}>
      {bars.length === 0 ? <Empty>No topic fits it.</Empty> : <Bars bars={bars} />}
    </Card>
  );
}

const OF_CLIENTS: Record<string, string> = { first: "first purchase", last: "last purchase" };

function shown(value: unknown): string {
  return [value ?? []]
    .flat()
    .map((item) => (typeof item === "object" ? JSON.stringify(item) : String(item)))
    .join(", ");
}

export function About({ view }: { view: DocumentView }): JSX.Element {
  const isClient = isOfPurchases.value;
  const fields = Object.entries({ id: view.id, date: view.date, ...view.fields }).filter(
    ([name, value]) => shown(value) !== "" && !(isClient && name === "thin"),
  );
  return (
    <Card title="About">
      <dl class="about-document">
        {fields.map(([name, value]) => (
          <Fragment key={name}>
            <dt>{isClient && Object.hasOwn(OF_CLIENTS, name) ? OF_CLIENTS[name] : name}</dt>
            <dd>{shown(value)}</dd>
          </Fragment>
        ))}
      </dl>
      <RemoveButton id={view.id} />
    </Card>
  );
}

export function Similar({ id }: { id: string }): JSX.Element {
  const found = useCall("search", { doc: id, k: 8 }, useShared().version);
  return (
    <Card title={say("Similar documents")} tools={<a href={link("search", "", { doc: id })}>More like it</a>}>
      <Load from={found}>
        {({ hits, message }) =>
          hits.length === 0 ? (
            <Empty>{plain(message ?? "")}</Empty>
          ) : (
            <ul class="list">
              {hits.map((hit) => (
                <li key={hit.id}>
                  <a href={link("document", hit.id)}>
                    {hit.title || (
                      <>
                        <span class="id">{hit.id}</span> {hit.snippet}
                      </>
                    )}
                  </a>
                </li>
              ))}
            </ul>
          )
        }
      </Load>
    </Card>
  );
}
