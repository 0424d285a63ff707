// The plots of `count` and `score`, which also stand alone in a file.
import * as Plot from "@observablehq/plot";
import type { JSX } from "preact";
import type { CountReport, ScoreReport } from "../../types";
import { ACCENT, Chart } from "../../ui/chart";
import { counted, decimal } from "../../ui/format";
import { Card } from "../../ui/layout";

const CRITERIA: Record<string, string> = {
  holdout_perplexity: "Surprise at unseen documents",
  perplexity: "Surprise at the training documents",
  rpc: "Gain from one more topic",
  aic: "Fit against size, mildly",
  bic: "Fit against size, strictly",
  mdl: "Length of the description",
  renyi: "Disorder of the likely words",
  shannon: "Share of likely words",
  d_spectral: "Mismatch of topics' strengths and sizes",
  uniform_divergence: "Unevenness of topics' sizes",
  d_avg: "Distance between topics",
  d_cls: "Distance to the nearest topic",
  calinski_harabasz: "Compactness of topics' documents",
  silhouette: "Separation of topics' documents",
  lift: "Rarity of top words elsewhere",
  npmi: "Top words stand close together",
  document_npmi: "Top words share documents",
  segment_length: "Length of passages on one topic",
  phi_sparsity: "Words that a topic lacks",
  theta_sparsity: "Topics that a document lacks",
  kernel_size: "Number of a topic's own words",
  kernel_purity: "Weight of a topic's own words",
  kernel_contrast: "Distinctness of a topic's own words",
  instability: "Change between halves of the documents",
};

/** The variants of a criterion, such as d_avg_cos, have the name of their family. */
function plainName(criterion: string): string {
  const family = Object.keys(CRITERIA).find((name) => `${criterion}_`.startsWith(`${name}_`));
  return CRITERIA[family ?? ""] ?? criterion;
}

/** `action` is what trains a number of topics, where the page can. */
export function CountPlots({
  report,
  action,
}: {
  report: CountReport;
  action?: (topics: number) => JSX.Element;
}): JSX.Element {
  const points = report.topics.map((topics, index) => [topics, report.separation[index]]);
  const suggested = report.suggestions.map(({ topics }) => topics);
  return (
    <>
      <p class="note">{report.advice}.</p>
      <div class="grid">
        {report.suggestions.map(({ topics, detail, names, verdicts }) => (
          <Card key={topics} title={`${counted(topics, "topic")} (${detail})`} tools={action?.(topics)}>
            <p>Such as: {names.join(" · ")}</p>
            <ul>
              {verdicts.map((verdict) => (
                <li key={verdict}>{verdict}.</li>
              ))}
            </ul>
            {!action && (
              <p class="faint">
                Train with <code>--topics {topics}</code> and the same other settings.
              </p>
            )}
          </Card>
        ))}
      </div>
      <Card
        title="How well the topics keep similar documents together"
        tools={<span class="faint small">higher is better · dashes mark the suggestions</span>}
      >
        <Chart
          label="Separation by the number of topics"
          data={report}
          options={() => ({
            x: { type: "log", label: "topics", ticks: report.topics, tickFormat: "d" },
            y: { grid: true, domain: [0, 1], ticks: 5 },
            marks: [
              Plot.ruleX(suggested, { strokeOpacity: 0.5, strokeDasharray: "4 3" }),
              Plot.line(points, { stroke: ACCENT, marker: "dot" }),
            ],
          })}
        />
      </Card>
      {report.criteria.length > 0 && (
        <details>
          <summary>The published criteria</summary>
          <CriterionPlots report={report} />
        </details>
      )}
    </>
  );
}

function CriterionPlots({ report }: { report: CountReport }): JSX.Element {
  const { topics, recommended } = report;
  const line = (values: (number | null)[], style: Plot.LineOptions): Plot.Markish =>
    Plot.line(
      values.map((value, index) => [topics[index], value]),
      style,
    );
  const isInformative = ({ shape }: CountReport["criteria"][number]): number =>
    Number(["peak", "interval"].includes(shape.kind));
  return (
    <>
      <p class="note">
        {recommended ? `They point to ${recommended[0]} to ${recommended[1]} topics` : "They point to no range"}:{" "}
        {report.reason}.
      </p>
      <div class="grid">
        {report.criteria
          .filter(({ mean }) => mean.some((value) => value !== null))
          .sort((a, b) => isInformative(b) - isInformative(a))
          .map((criterion) => (
            <Card
              key={criterion.name}
              title={plainName(criterion.name)}
              tools={
                <span class="faint small">
                  {criterion.name} · {criterion.direction === "min" ? "lower" : "higher"} is better ·{" "}
                  {criterion.shape.kind}
                </span>
              }
            >
              <Chart
                label={criterion.name}
                data={criterion}
                options={() => ({
                  height: 170,
                  marginLeft: 48,
                  x: { label: "topics", ticks: 5, tickFormat: "d" },
                  y: {
                    grid: true,
                    ticks: 4,
                    tickFormat: (value: number) =>
                      new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format(value),
                  },
                  marks: [
                    recommended && Plot.rectX([recommended], { x1: "0", x2: "1", fill: ACCENT, fillOpacity: 0.12 }),
                    criterion.curves.map((curve) => line(curve, { strokeOpacity: 0.2, strokeWidth: 1 })),
                    line(criterion.mean, { stroke: ACCENT, marker: "dot" }),
                  ],
                })}
              />
            </Card>
          ))}
      </div>
    </>
  );
}

export function ScorePlots({ report }: { report: ScoreReport }): JSX.Element {
  const options = (name: string): Plot.PlotOptions => {
    const rows = report.topics.flatMap(({ id, name: label, scores }) =>
      typeof scores[name] === "number" ? [{ topic: `${id} ${label}`, value: scores[name] }] : [],
    );
    return {
      height: 40 + 18 * rows.length,
      marginLeft: 190,
      x: { grid: true, label: null, ticks: 4, axis: "top" },
      marks: [
        Plot.axisY({ label: null, tickSize: 0, lineWidth: 16, textOverflow: "ellipsis" }),
        Plot.barX(rows, { x: "value", y: "topic", fill: ACCENT, sort: { y: "-x" }, title: "topic" }),
      ],
    };
  };
  return (
    <>
      <Card title={`Model ${report.model}, level ${report.level}`}>
        <table>
          <tbody>
            {report.measures.map((measure) => (
              <tr key={measure.name}>
                <td>{measure.name}</td>
                <td class="number">{decimal(measure.value)}</td>
                <td class="faint">{measure.undefined ?? measure.meaning}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Card>
      <div class="grid">
        {report.measures
          .filter(({ name }) => report.topics.some(({ scores }) => scores[name]))
          .map(({ name }) => (
            <Card key={name} title={name}>
              <Chart label={name} data={report} options={() => options(name)} />
            </Card>
          ))}
      </div>
    </>
  );
}
