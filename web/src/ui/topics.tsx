// How any page shows a topic.
import type { JSX } from "preact";
import { link, type Route, relink } from "../shell/route";
import { finestLevel, useShared } from "../shell/workspace";
import type { MarkSummary, Topic, Verdict } from "../types";
import { percent, range } from "./format";
import { Tabs } from "./layout";

export function Swatch({ colour }: { colour: string }): JSX.Element {
  return <span class="swatch" style={{ background: colour }} />;
}

export function TopicLink({ id }: { id: string }): JSX.Element {
  const topic = useShared().byId.get(id);
  if (!topic) return <span class="id">{id}</span>;
  return (
    <a href={link("topic", id)}>
      <Swatch colour={topic.colour} />
      {topic.dead ? "(empty)" : topic.name} <span class="id">{id}</span>
    </a>
  );
}

export function Seen({ mark }: { mark: MarkSummary | null }): JSX.Element | null {
  return (
    mark && (
      <span class="badge">
        already seen{mark.verdict !== "none" && `: ${mark.verdict}`} {mark.name}
      </span>
    )
  );
}

export function verdictOn({ mark }: Topic): Verdict {
  return mark?.verdict ?? "none";
}

export function Badges({ topic }: { topic: Topic }): JSX.Element {
  const verdict = verdictOn(topic);
  return (
    <>
      {topic.background && <span class="badge">background</span>}
      {verdict !== "none" && (
        <span class={`badge ${verdict}`}>
          {verdict}
          {!topic.mark?.by_person && " by score"}
        </span>
      )}
      {(topic.seen?.verdict !== "none" || topic.seen.name !== topic.name) && <Seen mark={topic.seen} />}
    </>
  );
}

export function levelName(level: number, levels: number): string {
  if (levels === 1) return "All";
  if (level === 1) return "Broad";
  return level === levels ? "Fine" : levels === 3 ? "Middle" : `Level ${level}`;
}

export function LevelTabs({ route, level }: { route: Route; level: number }): JSX.Element | null {
  const levels = finestLevel(useShared());
  if (levels === 1) return null;
  return (
    <Tabs
      label="Level"
      current={level - 1}
      tabs={range(levels).map((each) => [levelName(each, levels), relink(route, { level: each })])}
    />
  );
}

export function wordsOf(topic: Topic): string {
  if (topic.spending.length === 0) return topic.words.map(({ word }) => word).join(", ");
  return topic.spending
    .slice(0, 5)
    .filter(({ weight }) => weight >= 0.005)
    .map(({ word, weight }) => `${word} ${percent(weight)}`)
    .join(" · ");
}
