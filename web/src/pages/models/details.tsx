// The current model, for those who want to look inside.
import * as Plot from "@observablehq/plot";
import type { JSX } from "preact";
import type { Route } from "../../shell/route";
import { say } from "../../shell/wording";
import { useShared } from "../../shell/workspace";
import { ACCENT, Chart } from "../../ui/chart";
import { counted } from "../../ui/format";
import { Card, Fold, Lead } from "../../ui/layout";
import { Experiments } from "./experiments";
import { Spectrum } from "./spectrum";

function curve(values: number[]): Plot.PlotOptions {
  return {
    marginLeft: 52,
    x: { label: "pass", interval: 1, type: "linear", ticks: Math.min(6, values.length), tickFormat: "d" },
    y: { label: say("surprise at a word (perplexity)"), grid: true },
    marks: [
      Plot.line(
        values.map((value, index) => [index + 1, value]),
        { stroke: ACCENT, marker: "dot" },
      ),
    ],
  };
}

export function Details({ route }: { route: Route }): JSX.Element {
  const { levels } = useShared().overview.info.model;
  const trained = levels.filter(({ perplexities }) => perplexities.length > 0);
  const passes = trained.at(-1)?.perplexities.length;
  return (
    <>
      <Lead title="Inside the current model">
        {passes
          ? say(`Its last training went over the documents ${counted(passes, "time")}.`)
          : "It was edited or loaded, so it has no curve of training."}
      </Lead>
      {trained.length > 0 && (
        <Fold title="How the training went" isOpen>
          <div class="grid">
            {trained.map(({ topics, perplexities }) => (
              <Card
                key={topics}
                title={`The level of ${counted(topics, "topic")}`}
                tools={<span class="faint small">lower is better · a flat end means that it has settled</span>}
              >
                <Chart label="Surprise at each pass" data={perplexities} options={() => curve(perplexities)} />
              </Card>
            ))}
          </div>
        </Fold>
      )}
      <Fold title="The topics in order of likeness" isOpen={route.query.has("level")}>
        <Spectrum route={route} />
      </Fold>
      <Experiments />
    </>
  );
}
