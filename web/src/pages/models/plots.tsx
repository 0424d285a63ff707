// The advice of `count`. It also stands alone in a file, which has no server.
import * as Plot from "@observablehq/plot";
import type { JSX } from "preact";
import { say } from "../../shell/wording";
import type { CountReport } from "../../types";
import { ACCENT, Chart } from "../../ui/chart";
import { counted } from "../../ui/format";
import { Card, Fold } from "../../ui/layout";
import { CriterionPlots } from "./criteria";

const DETAILS: Record<string, string> = { broad: ", for an overview", medium: ", in between", fine: ", for detail" };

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
      {!action && <p class="note">{report.advice}.</p>}
      <div class="grid">
        {report.suggestions.map(({ topics, detail, names, verdicts }) => (
          <Card key={topics} title={`${counted(topics, "topic")}${DETAILS[detail] ?? ""}`} tools={action?.(topics)}>
            <p>Such as: {names.join(" · ")}</p>
            <ul class="faint small verdict-list">
              {verdicts.map((verdict) => (
                <li key={verdict}>{say(verdict)}.</li>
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
        title={say("How well the topics keep similar documents together")}
        tools={<span class="faint small">higher is better · dashes mark the suggestions</span>}
      >
        <Chart
          label="Separation by the number of topics"
          data={report}
          options={() => ({
            x: {
              type: "log",
              label: "topics",
              ticks: report.topics.length > 10 ? suggested : report.topics,
              tickFormat: "d",
            },
            y: { label: "separation", grid: true, domain: [0, 1], ticks: 5 },
            marks: [
              Plot.ruleX(suggested, { strokeOpacity: 0.5, strokeDasharray: "4 3" }),
              Plot.line(points, { stroke: ACCENT, marker: "dot" }),
            ],
          })}
        />
      </Card>
      {report.criteria.length > 0 && (
        <Fold title="The published criteria">
          <CriterionPlots report={report} hasCodes={!action} />
        </Fold>
      )}
    </>
  );
}
