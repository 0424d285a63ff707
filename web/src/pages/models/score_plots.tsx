// The plots of `score`. They also stand alone in a file, which has no server.
import * as Plot from "@observablehq/plot";
import type { JSX } from "preact";
import { plain, say } from "../../shell/wording";
import type { MeasureReport, ScoreReport } from "../../types";
import { ACCENT, Chart } from "../../ui/chart";
import { decimal, sentence } from "../../ui/format";
import { Card } from "../../ui/layout";
import { plainName } from "./criteria";

/** `hasCodes` adds the names that the command knows the measures by. */
export function ScorePlots({ report, hasCodes }: { report: ScoreReport; hasCodes?: boolean }): JSX.Element {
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
  const title = ({ name, meaning }: MeasureReport): string => plainName(name, say(sentence(meaning).slice(0, -1)));
  const hint = ({ name, better }: MeasureReport): JSX.Element => (
    <span class="faint small">
      {[hasCodes && name, better !== "neither" && `${better} is better`].filter(Boolean).join(" · ")}
    </span>
  );
  return (
    <>
      <Card title={hasCodes ? `Model ${report.model}, level ${report.level}` : "All the topics together"}>
        <table>
          <tbody>
            {report.measures.map((measure) => (
              <tr key={measure.name}>
                <td>
                  {title(measure)} {hint(measure)}{" "}
                  {measure.undefined && <div class="faint small">{sentence(plain(measure.undefined))}</div>}
                </td>
                <td class="number">{decimal(measure.value)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Card>
      <div class="grid">
        {report.measures
          .filter(({ name }) => report.topics.some(({ scores }) => scores[name]))
          .map((measure) => (
            <Card key={measure.name} title={title(measure)} tools={hint(measure)}>
              <Chart label={title(measure)} data={report} options={() => options(measure.name)} />
            </Card>
          ))}
      </div>
    </>
  );
}
