// Decisions that still act, and that the topic in view does not show.
import type { JSX } from "preact";
import { useCall } from "../../shell/loading";
import { say } from "../../shell/wording";
import { useShared } from "../../shell/workspace";
import type { ReviewedTopic } from "../../types";
import { Button } from "../../ui/controls";
import { Load } from "../../ui/layout";
import { TopicLink } from "../../ui/topics";
import type { Editing } from "./editing";
import { saveMark } from "./marking";
import { Bans } from "./reshaping";

export function AllBans({ topics, editing }: { topics: ReviewedTopic[]; editing: Editing }): JSX.Element {
  const withBans = topics.filter(({ banned }) => banned.length > 0);
  if (withBans.length === 0) return <p class="faint">{say("None. The × beside a word takes it out of its topic.")}</p>;
  return (
    <div class="bans">
      {withBans.map(({ id, banned }) => (
        <div key={id} class="chips">
          <span>
            <TopicLink id={id} />
          </span>
          <Bans topic={id} words={banned} editing={editing} />
        </div>
      ))}
    </div>
  );
}

export function EarlierVerdicts(): JSX.Element {
  return (
    <Load from={useCall("marks", {}, useShared().stamp)}>
      {({ marks }) => {
        const earlier = marks.filter(({ topic, mark }) => !topic && mark.by_person && mark.verdict !== "none");
        if (earlier.length === 0) return <p class="faint">None.</p>;
        return (
          <>
            <p class="faint">The next Improve brings the good ones back, and keeps away from the bad.</p>
            {earlier.map(({ mark, name }) => (
              <div key={mark.id} class="partner">
                <span>
                  {name} <span class={`badge ${mark.verdict}`}>{mark.verdict}</span>
                </span>
                <Button writes aria-label={`Clear the verdict on ${name}`} action={() => saveMark(mark.id, "none")}>
                  Clear
                </Button>
              </div>
            ))}
          </>
        );
      }}
    </Load>
  );
}
