// The published criteria of the number of topics, a plot for each.
import * as Plot from "@observablehq/plot";
import type { JSX } from "preact";
import { say } from "../../shell/wording";
import type { CountReport } from "../../types";
import { ACCENT, Chart } from "../../ui/chart";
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

const VARIANTS: Record<string, string> = {
  l2: "straight-line",
  cos: "cosine",
  h: "Hellinger",
  js: "Jensen–Shannon",
  sparse: "for a sparse model",
};

/** A variant, such as d_avg_cos, has the name of its family and then its own. */
export function plainName(criterion: string, otherwise = criterion): string {
  const family = Object.keys(CRITERIA).find((name) => `${criterion}_`.startsWith(`${name}_`));
  if (!family) return otherwise;
  const variant = criterion.slice(family.length + 1);
  const own = VARIANTS[variant] ?? (Number(variant) ? `threshold ${variant}` : variant.replaceAll("_", " "));
  return say(`${CRITERIA[family]}${own && `, ${own}`}`);
}

/** `hasCodes` adds the names that the command knows them by. */
export function CriterionPlots({ report, hasCodes }: { report: CountReport; hasCodes: boolean }): JSX.Element {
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
        {recommended ? `They point to ${recommended[0]} to ${recommended[1]} topics` : "They point to no range"}. Each
        faint line is one training.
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
                  {hasCodes && `${criterion.name} · `}
                  {criterion.direction === "min" ? "lower" : "higher"} is better
                </span>
              }
            >
              <Chart
                label={plainName(criterion.name)}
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
