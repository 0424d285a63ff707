// Two models, topic by topic.
import type { JSX } from "preact";
import { runJob } from "../../shell/actions";
import { useCall } from "../../shell/loading";
import { useIsHere } from "../../shell/places";
import { go, link, type Route, relink } from "../../shell/route";
import { say } from "../../shell/wording";
import { useShared } from "../../shell/workspace";
import type { ModelCard, TopicPair } from "../../types";
import { Button } from "../../ui/controls";
import { range } from "../../ui/format";
import { Lead, Load, Tabs } from "../../ui/layout";
import { levelName } from "../../ui/topics";
import { FateLists, type Fates, fatesInWords } from "../result/outcome";

/** Hellinger's distance of a topic from itself, but for rounding. */
const SAME = 0.005;

function fatesOf(pairs: TopicPair[]): Fates {
  const fates: Fates = { found: [], lost: [], changed: [], kept: [] };
  for (const { first, second, distance, shared_words } of pairs.toReversed()) {
    if (first && second && (distance ?? 1) > SAME) {
      const parts = [
        first.name !== second.name && `Was “${first.name}”.`,
        second.own_words.length > 0 && `Gained ${second.own_words.join(", ")}.`,
        first.own_words.length > 0 && `Dropped ${first.own_words.join(", ")}.`,
      ];
      fates.changed.push({
        ...second,
        detail: parts.filter(Boolean).join(" ") || say("The same top words, with other weights."),
      });
    } else if (second) {
      fates[first ? "kept" : "found"].push({ ...second, detail: [...shared_words, ...second.own_words].join(", ") });
    } else if (first) {
      fates.lost.push({ ...first, detail: first.own_words.join(", ") });
    }
  }
  return fates;
}

function Chooser({
  label,
  models,
  chosen,
  choose,
}: {
  label: string;
  models: ModelCard[];
  chosen: number;
  choose: (version: string) => void;
}): JSX.Element {
  const text = ({ name, done, current }: ModelCard): string =>
    `${name}${current ? " (in use)" : ""}${done.length > 1 ? ` · ${say(done.at(-1) ?? "")}` : ""}`;
  return (
    <label>
      <span class="faint small">{label}</span>
      <select value={chosen} onChange={({ currentTarget }) => choose(currentTarget.value)}>
        {!models.some(({ version }) => version === chosen) && <option value={chosen}>An earlier model</option>}
        {models.map((model) => (
          <option key={model.version} value={model.version}>
            {text(model)}
          </option>
        ))}
      </select>
    </label>
  );
}

function Comparison({ route, models }: { route: Route; models: ModelCard[] }): JSX.Element {
  const { overview, stamp } = useShared();
  const { version, parent } = overview.info.model;
  const cardOf = (wanted: number | null): ModelCard | undefined => models.find((model) => model.version === wanted);
  const usualFirst = cardOf(parent) ?? models.find(({ current }) => !current);
  const first = Number(route.query.get("first") ?? usualFirst?.version);
  const second = Number(route.query.get("second") ?? version);
  // With different numbers of levels, only the finest stand for each other.
  const [levels = 1, otherLevels] = [first, second].map((each) => cardOf(each)?.topics.length);
  const hasLevels = levels > 1 && levels === otherLevels;
  const level = hasLevels
    ? (range(levels).find((each) => String(each) === route.query.get("level")) ?? levels)
    : undefined;
  const compared = useCall("compare", { first, second, level }, stamp);
  const fates = compared.value && fatesOf(compared.value.pairs);
  const other = cardOf(second === version ? first : second);
  const isHere = useIsHere();
  const use = async (model: ModelCard): Promise<void> => {
    if ((await runJob("use", { model: model.version })) && isHere()) go(link("models"));
  };
  return (
    <>
      <Lead
        title="Compare"
        next={
          other &&
          !other.current && (
            <Button writes action={() => use(other)}>
              {second === version ? "Use the first model" : "Use the second model"}
            </Button>
          )
        }
      >
        {fates && `From the first model to the second: ${fatesInWords(fates)}`}
      </Lead>
      <div class="choosers">
        <Chooser
          label="First"
          models={models}
          chosen={first}
          choose={(chosen) => go(relink(route, { first: chosen }))}
        />
        <Chooser
          label="Second"
          models={models}
          chosen={second}
          choose={(chosen) => go(relink(route, { second: chosen }))}
        />
        {level && (
          <Tabs
            label="Level"
            current={level - 1}
            tabs={range(levels).map((each) => [levelName(each, levels), relink(route, { level: each })])}
          />
        )}
      </div>
      <Load from={compared}>
        {() =>
          fates && (
            <section class="card">
              <FateLists fates={fates} mostOpen={50} />
            </section>
          )
        }
      </Load>
    </>
  );
}

export function Compare({ route }: { route: Route }): JSX.Element {
  const train = (
    <a class="button primary" href={link("models", "train")}>
      Train a new model
    </a>
  );
  return (
    <Load from={useCall("models", { all: true }, useShared().stamp)}>
      {({ models }) =>
        models.length > 1 ? (
          <Comparison route={route} models={models} />
        ) : (
          <Lead title="Compare" next={train}>
            There is only one model so far.
          </Lead>
        )
      }
    </Load>
  );
}
