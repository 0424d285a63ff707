// Two models side by side.
import type { JSX } from "preact";
import { useCall } from "../../shell/loading";
import { go, type Route, relink } from "../../shell/route";
import { useShared } from "../../shell/workspace";
import type { ComparedTopic, TopicPair } from "../../types";
import { decimal, range } from "../../ui/format";
import { Card, Empty, Load, useFirst } from "../../ui/layout";

function Pairs({ pairs }: { pairs: TopicPair[] }): JSX.Element {
  const [shown, more] = useFirst("compare", pairs.toReversed());
  const side = (topic: ComparedTopic | null): JSX.Element => (
    <td>
      {topic ? (
        <>
          <span class="id">{topic.id}</span> {topic.name}
          <div class="faint small">{topic.own_words.join(", ")}</div>
        </>
      ) : (
        <span class="faint">no match</span>
      )}
    </td>
  );
  return (
    <>
      <table>
        <thead>
          <tr>
            <th>first, with the words that only it has</th>
            <th>second</th>
            <th>in both</th>
            <th class="number">distance</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((pair, index) => (
            <tr key={index}>
              {side(pair.first)}
              {side(pair.second)}
              <td class="faint">{pair.shared_words.join(", ")}</td>
              <td class="number">{decimal(pair.distance)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}

export function Compare({ route }: { route: Route }): JSX.Element {
  const { overview, stamp } = useShared();
  const { version, parent } = overview.info.model;
  const latest = Math.max(
    version,
    ...(useCall("history", {}, stamp).value?.steps.map((step) => step.version ?? 0) ?? []),
  );
  const chosen = {
    first: route.query.get("first") ?? String(parent ?? latest),
    second: route.query.get("second") ?? String(version),
  };
  const compared = useCall("compare", latest > 1 ? chosen : null, stamp);
  const choosers = Object.entries(chosen).map(([key, value]) => (
    <select
      key={key}
      aria-label={`The ${key} model`}
      value={value}
      onChange={(event) => go(relink(route, { [key]: event.currentTarget.value }))}
    >
      {range(latest).map((each) => (
        <option key={each} value={each}>
          Model {each}
        </option>
      ))}
    </select>
  ));
  return (
    <Card title="Two models, topic by topic" tools={latest > 1 && choosers}>
      {latest > 1 ? (
        <Load from={compared}>{({ pairs }) => <Pairs pairs={pairs} />}</Load>
      ) : (
        <Empty>There is only one model so far.</Empty>
      )}
    </Card>
  );
}
