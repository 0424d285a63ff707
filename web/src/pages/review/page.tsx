// Going through a level's topics, the weakest first, and improving them.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { useKeys } from "../../shell/keyboard";
import { useCall } from "../../shell/loading";
import { usePlace } from "../../shell/places";
import { link, route as liveRoute, type Route, replace } from "../../shell/route";
import { isBusy } from "../../shell/status";
import { say } from "../../shell/wording";
import { levelOf, subjectsOf, useShared } from "../../shell/workspace";
import type { Topic, Verdict } from "../../types";
import { Button } from "../../ui/controls";
import { counted } from "../../ui/format";
import { Empty, Fold, Lead, Load } from "../../ui/layout";
import { LevelTabs, verdictOn } from "../../ui/topics";
import { AllBans, EarlierVerdicts } from "./earlier";
import { useEditing } from "./editing";
import { Inspector, VERDICTS } from "./inspector";
import { saveMark } from "./marking";
import { Queue } from "./queue";
import { LastEdit, Undo } from "./steps";
import "./review.css";

const isOpen = (topic: Topic): boolean => verdictOn(topic) === "none";

function progressInWords(topics: Topic[]): string {
  const tally = (verdict: Verdict): number => topics.filter((topic) => verdictOn(topic) === verdict).length;
  const judged = topics.length - tally("none");
  const all = counted(topics.length, "topic");
  if (judged === 0) return `None of ${all} judged yet. Read each, and mark it good or bad.`;
  const progress = `${judged} of ${all} judged: ${tally("good")} good and ${tally("bad")} bad.`;
  if (tally("bad") > 0) return `${progress} Improve keeps the good and the named ones, and finds the rest anew.`;
  return `${progress} ${judged < topics.length ? "Go on with the next." : "There is nothing left to improve."}`;
}

export function ReviewPage({ route }: { route: Route }): JSX.Element {
  const shared = useShared();
  const level = shared.byId.get(route.item)?.level ?? levelOf(shared, route);
  const sheet = useCall("review", { level }, shared.version);
  const ranks = new Map(sheet.value?.topics.map(({ id }, rank) => [id, rank]));
  const topics = subjectsOf(shared, level)
    .filter(({ dead }) => !dead)
    .sort((a, b) => (ranks.get(a.id) ?? -1) - (ranks.get(b.id) ?? -1));
  const topicAt = (id: string): Topic | undefined =>
    sheet.value && (topics.find((each) => each.id === id) ?? topics.find(isOpen) ?? topics[0]);
  const topic = topicAt(route.item);
  const editing = useEditing(topic?.id);
  const [isAuto, setAuto] = usePlace("auto", false);
  const [added, setAdded] = usePlace("add", 0);
  // What was typed before a reload, or left behind during a job.
  useEffect(() => {
    for (const { id } of shared.topics) void saveMark(id);
  }, [isBusy()]);

  // Quick keys change the address before the page is drawn again.
  const inView = (): Topic | undefined => topicAt(liveRoute.peek().item);
  const show = (next?: Topic): void => next && replace(link("review", next.id));
  const move = (step: number): void => {
    const from = inView();
    if (from) show(topics[topics.indexOf(from) + step]);
  };
  const judge = (verdict: Verdict): void => {
    const judged = inView();
    if (!judged || (verdict === "none" && isOpen(judged))) return;
    void saveMark(judged.id, verdict);
    show((verdict !== "none" && topics.slice(topics.indexOf(judged) + 1).find(isOpen)) || judged);
  };
  const improve = (): void => editing.edit("improve", { level, add: added, auto: isAuto });
  useKeys(
    {
      j: () => move(1),
      ArrowDown: () => move(1),
      k: () => move(-1),
      ArrowUp: () => move(-1),
      i: !editing.isOff && improve,
      ...Object.fromEntries(VERDICTS.map(([verdict, , key]) => [key, !editing.isOff && (() => judge(verdict))])),
    },
    ["j", "k", "ArrowDown", "ArrowUp"],
  );

  if (topics.length === 0) return <Empty>This level has no topics.</Empty>;
  const hasBad = topics.some((each) => verdictOn(each) === "bad");
  const isDone = !hasBad && !topics.some(isOpen);
  return (
    <>
      <Lead
        title="Review"
        next={
          <>
            <Button class={hasBad ? "primary" : ""} isOff={editing.isOff || !topic} action={improve}>
              Improve{added > 0 && `, and add ${added}`}
              {isAuto && ", by score too"} <kbd>i</kbd>
            </Button>
            {isDone && (
              <a class="button primary" href={link("results")}>
                Get the results
              </a>
            )}
          </>
        }
      >
        {progressInWords(topics)}
      </Lead>
      <div class="review-tools">
        <LevelTabs route={{ ...route, item: "" }} level={level} />
        <Undo isOff={editing.isOff} />
      </div>
      <LastEdit />
      <Load from={sheet}>
        {({ topics: reviewed }) =>
          topic && (
            <>
              <div class="columns narrow review">
                <Queue topics={topics} current={topic} />
                <Inspector
                  topic={topic}
                  reviewed={reviewed.find(({ id }) => id === topic.id)}
                  others={topics.filter((other) => other !== topic)}
                  editing={editing}
                  onVerdict={judge}
                />
              </div>
              <Fold title={say("Words taken out of topics")}>
                <AllBans topics={reviewed} editing={editing} />
              </Fold>
            </>
          )
        }
      </Load>
      <Fold title="Verdicts on topics that are gone">
        <EarlierVerdicts />
      </Fold>
      <Fold title="More for Improve to do">
        <div class="stack">
          <label class="row">
            <input type="checkbox" checked={isAuto} onChange={({ currentTarget }) => setAuto(currentTarget.checked)} />
            Judge the unmarked topics by a score (slower)
          </label>
          <label class="row">
            New topics to look for
            <input
              type="number"
              min={0}
              max={100}
              value={added || ""}
              placeholder="0"
              onInput={({ currentTarget }) => setAdded(Math.max(0, Math.round(Number(currentTarget.value))))}
            />
          </label>
        </div>
      </Fold>
    </>
  );
}
