import type { JSX } from "preact";
import { change } from "../../shell/actions";
import { useCall } from "../../shell/loading";
import { link } from "../../shell/route";
import { documents, say } from "../../shell/wording";
import { useShared } from "../../shell/workspace";
import type { AssessmentProgress, AssessmentReport, Estimate, QueryProgress, SourceScores } from "../../types";
import { Button } from "../../ui/controls";
import { counted, percent } from "../../ui/format";
import { Card, Fold, Lead, Load } from "../../ui/layout";
import { clock, isGraded, taskLink } from "./work";

const METHODS: Record<string, string> = {
  auto: "The usual search",
  topics: "By topics",
  cascade: "By topics, broad to fine",
  bm25: "By keywords",
  tfidf: "By shared words",
  vectors: "By meaning",
};

function methodName({ name }: SourceScores): string {
  return Object.hasOwn(METHODS, name) ? say(METHODS[name] ?? name) : name;
}

type Column = [heading: string, cell: (row: SourceScores) => JSX.Element | string];

function share(row: SourceScores, estimate: Estimate | null): JSX.Element | string {
  if (!estimate || row.queries === 0) return "–";
  return (
    <>
      {percent(estimate.mean)}
      {row.queries > 1 && (
        <span class="faint small">
          {percent(estimate.low)}–{percent(estimate.high)}
        </span>
      )}
    </>
  );
}

const UNGRADED: Column = ["Not graded", (row) => (row.queries > 0 ? percent(row.unjudged) : "–")];

function Scores(props: { rows: SourceScores[]; name: (row: SourceScores) => string; columns: Column[] }): JSX.Element {
  return (
    <table class="assess-scores">
      <thead>
        <tr>
          <th>Found by</th>
          {props.columns.map(([heading]) => (
            <th key={heading} class="number">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {props.rows.map((row) => (
          <tr key={row.name}>
            <td>{props.name(row)}</td>
            {props.columns.map(([heading, cell]) => (
              <td key={heading} class="number">
                {cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function verdict({ methods: [best, second] }: AssessmentReport): string {
  if (!best || best.queries === 0) return "Nothing has been graded as relevant, so there is nothing to compare.";
  const leads = `“${methodName(best)}” ranks best`;
  if (best.queries === 1) return `${leads}, but one query is too few to rely on.`;
  const isSure = !second || (best.queries >= 5 && (second.map_behind_best?.low ?? 0) > 0);
  return `${leads} over ${best.queries} queries${isSure ? "" : ", though its lead may be chance"}.`;
}

function Tables({ report }: { report: AssessmentReport }): JSX.Element {
  const { depth, methods, assessors, agreement } = report;
  const precision: Column = ["Relevant", (row) => share(row, row.precision)];
  const recall: Column = ["Coverage", (row) => share(row, row.recall)];
  return (
    <>
      <Card title={`The first ${depth} results of each way of searching`}>
        <Scores rows={methods} name={methodName} columns={[precision, recall, UNGRADED]} />
        <p class="faint small">
          Relevant: the share of its results that fit (precision). Coverage: the share that it found of all that is
          known to fit (recall). With several queries, the range is a 95% interval.
        </p>
        <Fold title="The order of the results, and speed">
          <Scores
            rows={methods}
            name={methodName}
            columns={[
              ["Order, top", (row) => share(row, row.ndcg)],
              ["Order, all", (row) => share(row, row.map)],
              ["Time", (row) => (row.median_seconds === null ? "–" : `${(1000 * row.median_seconds).toFixed(1)} ms`)],
            ]}
          />
          <p class="faint small">
            100% puts all that fits first. The top is the first {depth} (nDCG). The order of all (mean average
            precision) decides which ranks best. The time is the median for a query.
          </p>
          <Button action={() => change("assess_pool")}>Search again with the present topics</Button>
        </Fold>
      </Card>
      {assessors.length > 0 && (
        <Card title="People, searching on their own">
          <Scores
            rows={assessors}
            name={({ name }) => name}
            columns={[
              precision,
              recall,
              UNGRADED,
              ["Time", (row) => (row.median_seconds === null ? "–" : clock(row.median_seconds))],
            ]}
          />
          <p class="faint small">A person is scored by the others' grades alone, so it takes a second person.</p>
        </Card>
      )}
      {agreement && (
        <p>
          On the {documents(agreement.documents)} that several people graded, they agree {percent(agreement.observed)}{" "}
          of the time.
        </p>
      )}
    </>
  );
}

/** What is not graded counts as not relevant, so the scores mean little until this is nothing. */
function coverage(queries: QueryProgress[]): string {
  const hits = queries.reduce((sum, query) => sum + query.hits, 0);
  const graded = queries.reduce((sum, query) => sum + query.graded_hits, 0);
  const waiting = queries.filter(({ is_pooled }) => !is_pooled).length;
  const rest = waiting > 0 ? ` Grading has yet to start for ${waiting} of the ${queries.length} queries.` : "";
  if (graded === hits) return `${hits > 0 ? `All ${counted(hits, "result")} are graded.` : ""}${rest}`;
  return `Only ${graded} of ${counted(hits, "result")} are graded. The other ${hits - graded} count as not relevant, so the scores are not final.${rest}`;
}

export function Results({ progress }: { progress: AssessmentProgress }): JSX.Element {
  const { queries } = progress;
  const hasGrades = queries.some(({ grades, is_pooled }) => is_pooled && grades > 0);
  const report = useCall("assess_report", hasGrades ? {} : null, useShared().stamp);
  const unfinished = queries.find((query) => !isGraded(query));
  const next = (
    <a
      class="button primary"
      href={unfinished ? taskLink("judge", progress.assessor ?? "", unfinished) : link("assess")}
    >
      {unfinished ? "Go on grading" : "Add a query"}
    </a>
  );
  return (
    <>
      <Lead title="Which search works best" next={next}>
        {hasGrades ? coverage(queries) : "Nothing has been graded yet."}{" "}
        {!unfinished && report.value && verdict(report.value)}
      </Lead>
      {hasGrades && <Load from={report}>{(value) => <Tables report={value} />}</Load>}
    </>
  );
}
