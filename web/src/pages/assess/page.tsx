// Which way of searching works best: people write queries, search on their own, and grade everyone's finds blind.
import "./assess.css";
import type { JSX } from "preact";
import { useCall } from "../../shell/loading";
import { go, link, type Route, relink } from "../../shell/route";
import { useShared } from "../../shell/workspace";
import type { AssessmentProgress } from "../../types";
import { Lead, Load, Tabs } from "../../ui/layout";
import { AskName, assessorOf, WorkingAs } from "./assessor";
import { FindTask } from "./find";
import { JudgeTask } from "./judge";
import { Queries } from "./queries";
import { Results } from "./results";
import { shortened } from "./work";

const STEPS = [
  ["", "1. Queries"],
  ["find", "2. Find"],
  ["judge", "3. Grade"],
  ["results", "4. Results"],
] as const;

function Task({ progress, route }: { progress: AssessmentProgress; route: Route }): JSX.Element {
  const { assessor, queries } = progress;
  const query = queries.find(({ id }) => id === route.query.get("query")) ?? queries[0];
  if (!query) {
    const next = (
      <a class="button primary" href={link("assess")}>
        Write a query
      </a>
    );
    return (
      <Lead title="There is no query yet" next={next}>
        A query says what someone wants to find.
      </Lead>
    );
  }
  if (!assessor || route.query.has("who")) return <AskName known={progress.assessors} route={route} />;
  const Shown = route.item === "find" ? FindTask : JudgeTask;
  return (
    <Shown key={`${assessor} ${query.id}`} assessor={assessor} query={query} queries={queries}>
      <section class="card asked" aria-label="The query">
        <div class="row">
          <h2 class="grow">The query</h2>
          {queries.length > 1 && (
            <select
              aria-label="Query"
              value={query.id}
              onChange={(event) => go(relink(route, { query: event.currentTarget.value, doc: undefined }))}
            >
              {queries.map(({ id, text }) => (
                <option key={id} value={id}>
                  {shortened(text, 40) || id}
                </option>
              ))}
            </select>
          )}
        </div>
        <p class="text">{query.text || query.id}</p>
      </section>
    </Shown>
  );
}

export function AssessPage({ route }: { route: Route }): JSX.Element {
  const assessor = assessorOf(route);
  const progress = useCall("assess_progress", assessor ? { assessor } : {}, useShared().stamp);
  const step = STEPS.findIndex(([name]) => name === route.item);
  const kept = { query: route.query.get("query") ?? undefined, assessor };
  return (
    <>
      <div class="row assess-steps">
        <Tabs
          label="Steps"
          current={Math.max(0, step)}
          tabs={STEPS.map(([item, title]) => [title, link("assess", item, kept)])}
        />
        {progress.value?.assessor && !route.query.has("who") && (
          <WorkingAs name={progress.value.assessor} route={route} />
        )}
      </div>
      <Load from={progress}>
        {(value) => {
          if (step <= 0) return <Queries progress={value} />;
          return route.item === "results" ? <Results progress={value} /> : <Task progress={value} route={route} />;
        }}
      </Load>
    </>
  );
}
