import type { JSX } from "preact";
import { change } from "../../shell/actions";
import { useCall } from "../../shell/loading";
import { attempt } from "../../shell/notices";
import { go, link, type Route, relink } from "../../shell/route";
import { useShared } from "../../shell/workspace";
import type { AssessedQuery, AssessmentReport, Estimate, SourceScores } from "../../types";
import { Form } from "../../ui/controls";
import { counted, percent } from "../../ui/format";
import { Card, Empty, Load, Tabs } from "../../ui/layout";
import { FindTask, JudgeTask } from "./tasks";

function Queries({ queries, route }: { queries: AssessedQuery[]; route: Route }): JSX.Element {
  const add = (field: (name: string) => string, form: HTMLFormElement): void =>
    attempt(async () => {
      let number = queries.length + 1;
      while (queries.some(({ id }) => id === `q${number}`)) number += 1;
      await change("assess_queries", { texts: { [`q${number}`]: field("text") } });
      form.reset();
    });
  return (
    <Card title="Queries">
      <Form kind="stack" onSubmit={add}>
        <textarea
          name="text"
          rows={3}
          required
          aria-label="New query"
          placeholder="Describe a subject in a paragraph or a page"
        />
        <div>
          <button type="submit" class="primary">
            Add the query
          </button>
        </div>
      </Form>
      {queries.length === 0 ? (
        <Empty>Add a query. Assessors then search for it, and judge what the methods found.</Empty>
      ) : (
        <ul class="list">
          {queries.map(({ id, text }) => (
            <li key={id}>
              <a href={relink({ ...route, item: "find" }, { query: id })}>
                <span class="id">{id}</span> {text.slice(0, 300)}
              </a>
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}

function Results({ report }: { report: AssessmentReport }): JSX.Element {
  const cell = (row: SourceScores, estimate: Estimate | null): JSX.Element => (
    <td class="number">
      {estimate && row.queries > 0 ? (
        <>
          {estimate.mean.toFixed(2)}{" "}
          <span class="faint small">
            {estimate.low.toFixed(2)}–{estimate.high.toFixed(2)}
          </span>
        </>
      ) : (
        "–"
      )}
    </td>
  );
  const time = (seconds: number): string =>
    seconds < 1 ? `${(1000 * seconds).toFixed(1)} ms` : `${(seconds / 60).toFixed(1)} min`;
  const agreement = report.agreement ? `; assessors agree in ${percent(report.agreement.observed)} of their votes` : "";
  return (
    <Card
      title="Results"
      tools={
        <span class="faint">
          {counted(report.judgements, "judgement")}
          {agreement}
        </span>
      }
    >
      <table>
        <thead>
          <tr>
            <th>method or assessor</th>
            {["queries", `precision at ${report.depth}`, "recall", "nDCG", "MAP", "median time"].map((name) => (
              <th key={name} class="number">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...report.methods, ...report.assessors].map((row, index) => (
            <tr key={index}>
              <td>
                {row.name} {index >= report.methods.length && <span class="badge">assessor</span>}
              </td>
              <td class="number">{row.queries}</td>
              {cell(row, row.precision)}
              {cell(row, row.recall)}
              {cell(row, row.ndcg)}
              {cell(row, row.map)}
              <td class="number">{row.median_seconds === null ? "–" : time(row.median_seconds)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="faint small">With 95% intervals over queries. An assessor is scored by the others' judgements.</p>
    </Card>
  );
}

function Tasks({ queries, route }: { queries: AssessedQuery[]; route: Route }): JSX.Element {
  const assessor = route.query.get("assessor") ?? "";
  const query = queries.find(({ id }) => id === route.query.get("query")) ?? queries[0];
  if (!query)
    return (
      <Empty>
        There are no queries yet. <a href={link("assess")}>Add one</a>.
      </Empty>
    );
  const Task = route.item === "find" ? FindTask : JudgeTask;
  const chooser = (
    <select
      aria-label="Query"
      value={query.id}
      onChange={(event) => go(relink(route, { query: event.currentTarget.value }))}
    >
      {queries.map(({ id }) => (
        <option key={id} value={id}>
          {id}
        </option>
      ))}
    </select>
  );
  return (
    <div class="columns narrow">
      <div>
        <Form kind="card row" onSubmit={(field) => go(relink(route, { assessor: field("assessor") }))}>
          <input
            name="assessor"
            class="grow"
            required
            aria-label="Your name"
            placeholder="Your name"
            defaultValue={assessor}
          />
          <button type="submit">{assessor ? "Change" : "Go on"}</button>
        </Form>
        <Card title="The query" tools={chooser}>
          <div class="text">{query.text}</div>
        </Card>
      </div>
      {assessor ? (
        <Task key={`${assessor} ${query.id}`} assessor={assessor} query={query} />
      ) : (
        <Empty>Give your name first, so that your work is kept apart from the others'.</Empty>
      )}
    </div>
  );
}

const VIEWS = [
  ["", "Queries"],
  ["find", "1. Find"],
  ["judge", "2. Judge"],
  ["results", "Results"],
] as const;

export function AssessPage({ route }: { route: Route }): JSX.Element {
  const { stamp } = useShared();
  const listed = useCall("assess_list", {}, stamp);
  const current = Math.max(
    0,
    VIEWS.findIndex(([name]) => name === route.item),
  );
  const isJudged = !!listed.value?.answers && !!listed.value.judgements;
  const report = useCall("assess_report", route.item === "results" && isJudged ? {} : null, stamp);
  const view = (queries: AssessedQuery[]): JSX.Element => {
    if (current === 0) return <Queries queries={queries} route={route} />;
    if (route.item !== "results") return <Tasks queries={queries} route={route} />;
    return isJudged ? (
      <Load from={report}>{(value) => <Results report={value} />}</Load>
    ) : (
      <Empty>Nothing has been judged yet.</Empty>
    );
  };
  return (
    <>
      <div class="heading">
        <h1>Assess</h1>
        <Tabs
          label="Steps"
          current={current}
          tabs={VIEWS.map(([item, title]) => [title, relink({ ...route, item }, {})])}
        />
      </div>
      <Load from={listed}>{({ queries }) => view(queries)}</Load>
    </>
  );
}
