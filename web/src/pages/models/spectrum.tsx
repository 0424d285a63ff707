// The topics on a line.
import type { JSX } from "preact";
import { useCall } from "../../shell/loading";
import type { Route } from "../../shell/route";
import { say } from "../../shell/wording";
import { levelOf, useShared } from "../../shell/workspace";
import { Card, Load } from "../../ui/layout";
import { LevelTabs, TopicLink, wordsOf } from "../../ui/topics";

export function Spectrum({ route }: { route: Route }): JSX.Element {
  const shared = useShared();
  const level = levelOf(shared, route);
  return (
    <Card
      title="Like topics side by side"
      tools={
        <>
          <span class="faint">{say("The thicker a link, the more words its two topics share")}</span>
          <LevelTabs route={route} level={level} />
        </>
      }
    >
      <Load from={useCall("spectrum", { level }, shared.version)}>
        {({ topics, gaps }) => (
          <ol class="spectrum">
            {topics.map((id, index) => {
              const topic = shared.byId.get(id);
              return (
                <li
                  key={id}
                  style={{ "--link": `${index < gaps.length ? Math.min(14, 1 + 40 * (1 - (gaps[index] ?? 1))) : 0}px` }}
                >
                  <TopicLink id={id} />
                  <span class="faint">{topic && wordsOf(topic)}</span>
                </li>
              );
            })}
          </ol>
        )}
      </Load>
    </Card>
  );
}
