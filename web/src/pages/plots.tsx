// The plots of `count` and `score`, which also stand alone in a file.
import * as Plot from "@observablehq/plot";
import type { JSX } from "preact";
import { ACCENT, Chart } from "../chart";
import { decimal } from "../format";
import type { CountReport, ScoreReport } from "../types";
import { Card } from "../widgets";

export function CountPlots({ report }: { report: CountReport }): JSX.Element {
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
        {recommended ? `Try ${recommended[0]} to ${recommended[1]} topics` : "No evidence for a range"}: {report.reason}
        .
      </p>
      <div class="grid">
        {report.criteria
          .filter(({ mean }) => mean.some((value) => value !== null))
          .sort((a, b) => isInformative(b) - isInformative(a))
          .map((criterion) => (
            <Card
              key={criterion.name}
              title={criterion.name}
              tools={
                <span class="faint small">
                  {criterion.direction === "min" ? "lower" : "higher"} is better · {criterion.shape.kind}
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
