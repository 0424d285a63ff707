import * as Plot from "@observablehq/plot";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { runJob } from "../../shell/actions";
import { useCall } from "../../shell/loading";
import { attempt } from "../../shell/notices";
import { link, type Route } from "../../shell/route";
import { isBusy } from "../../shell/status";
import { useShared } from "../../shell/workspace";
import type { CountReport } from "../../types";
import { ACCENT, Chart } from "../../ui/chart";
import { Button, Form } from "../../ui/controls";
import { counted, decimal } from "../../ui/format";
import { Card, Empty, Load, Tabs } from "../../ui/layout";
import { Compare } from "./compare";
import { History } from "./history";
import { CountPlots } from "./plots";
import { Spectrum } from "./spectrum";
import "./models.css";

function Training(): JSX.Element {
  const { levels } = useShared().overview.info.model;
  const options = (values: number[]): Plot.PlotOptions => ({
    marginLeft: 52,
    x: { label: "pass", interval: 1, type: "linear", ticks: Math.min(6, values.length), tickFormat: "d" },
    y: { label: "perplexity", grid: true },
    marks: [
      Plot.line(
        values.map((value, index) => [index + 1, value]),
        { stroke: ACCENT, marker: "dot" },
      ),
    ],
  });
  return (
    <div class="grid">
      {levels.map(({ topics, perplexities }, index) => (
        <Card key={index} title={`Level ${index + 1}: ${counted(topics, "topic")}`}>
          {perplexities.length === 0 ? (
            <Empty>This level was edited or loaded, not trained.</Empty>
          ) : (
            <Chart label="Perplexity by pass" data={perplexities} options={() => options(perplexities)} />
          )}
        </Card>
      ))}
    </div>
  );
}

let lastCount: CountReport | null = null;

function Count(): JSX.Element {
  const busy = isBusy();
  const [report, setReport] = useState(lastCount);
  const run = (field: (name: string) => string): void =>
    attempt(async () => {
      const given = { grid: field("grid") || undefined, all: Boolean(field("all")) };
      lastCount = (await runJob("count", given)) ?? lastCount;
      setReport(lastCount);
    });
  const train = (topics: number): JSX.Element => (
    <Button action={() => runJob("train", { topics: [topics] })}>
      Train a new model of {counted(topics, "topic")}
    </Button>
  );
  return (
    <>
      <Form kind="card row" onSubmit={run}>
        <button type="submit" class="primary" aria-disabled={busy}>
          Suggest numbers of topics
        </button>
        <label class="row">
          among <input name="grid" placeholder="any, or such as 5,10,20" />
        </label>
        <label class="row">
          <input type="checkbox" name="all" /> with the published criteria (slow)
        </label>
      </Form>
      {report ? (
        <CountPlots report={report} action={train} />
      ) : (
        <Empty>This takes about as long as a few trainings, and changes nothing.</Empty>
      )}
    </>
  );
}

function Bank(): JSX.Element {
  const { stamp, overview } = useShared();
  const bank = useCall("bank", overview.has_bank ? {} : null, stamp);
  const tools = (
    <>
      {overview.has_bank && <Button action={() => runJob("bank_use")}>Start a model from it</Button>}
      <Button class="primary" action={() => runJob("bank_grow")}>
        Grow the bank
      </Button>
    </>
  );
  return (
    <Card title="Topic bank" tools={tools}>
      {!overview.has_bank ? (
        <Empty>The bank trains many models, and collects their good, distinct topics. It is empty so far.</Empty>
      ) : (
        <Load from={bank}>
          {({ topics, measure, perplexity, models }) => (
            <>
              <p class="faint">
                {counted(topics.length, "topic")} from {counted(models, "model")}; perplexity {decimal(perplexity)}
              </p>
              <table>
                <thead>
                  <tr>
                    <th>topic</th>
                    <th>words</th>
                    <th class="number">recurred</th>
                    <th class="number">{measure}</th>
                  </tr>
                </thead>
                <tbody>
                  {topics.map((topic) => (
                    <tr key={topic.id}>
                      <td class="name">
                        <span class="id">{topic.id}</span> {topic.name}
                      </td>
                      <td class="faint">{topic.words.join(", ")}</td>
                      <td class="number">
                        {topic.recurred} of {topic.models}
                      </td>
                      <td class="number">{decimal(topic.score)}</td>
                    </tr>
                  ))}
                </tbody>
              </table>
            </>
          )}
        </Load>
      )}
    </Card>
  );
}

const VIEWS: [name: string, title: string, view: (props: { route: Route }) => JSX.Element][] = [
  ["history", "History", History],
  ["training", "Training", Training],
  ["count", "Number of topics", Count],
  ["compare", "Compare", Compare],
  ["bank", "Bank", Bank],
  ["spectrum", "Spectrum", Spectrum],
];

export function ModelsPage({ route }: { route: Route }): JSX.Element {
  const current = Math.max(
    0,
    VIEWS.findIndex(([name]) => name === route.item),
  );
  const Chosen = VIEWS[current]?.[2] ?? History;
  return (
    <>
      <div class="heading">
        <h1>Models</h1>
        <Tabs label="Views" current={current} tabs={VIEWS.map(([name, title]) => [title, link("models", name)])} />
      </div>
      <Chosen route={route} />
    </>
  );
}
