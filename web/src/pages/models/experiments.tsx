// The trials of tuning, any of which can become the current model.
import type { JSX } from "preact";
import { runJob } from "../../shell/actions";
import { useCall } from "../../shell/loading";
import { useShared } from "../../shell/workspace";
import type { ExperimentReport, Trial } from "../../types";
import { Button } from "../../ui/controls";
import { decimal } from "../../ui/format";
import { Fold } from "../../ui/layout";
import { plainName } from "./criteria";

function Trials({ experiment, parent }: { experiment: ExperimentReport; parent: number | null }): JSX.Element | null {
  const listed = (values: Trial["scores"], show: (value: number | null) => string): string =>
    Object.entries(values)
      .map(([name, value]) => `${plainName(name, name.replaceAll("_", " "))}: ${show(value)}`)
      .join(", ");
  const own = experiment.trials.filter((trial) => trial.parent === parent);
  return own.length === 0 ? null : (
    <ul class="tree">
      {own.map((trial, index) => (
        <li key={index}>
          {trial.failure && "Failed: "}
          {trial.stage}, {listed(trial.values, String)}{" "}
          <span class="faint after">{trial.failure ?? listed(trial.scores, decimal)}</span>{" "}
          {trial.selected && <span class="badge good">{trial.id === experiment.best ? "best" : "selected"}</span>}{" "}
          {!trial.failure && (
            <Button class="quiet" writes action={() => runJob("use", { model: `trial-${trial.id}` })}>
              Use
            </Button>
          )}
          {trial.selected && <Trials experiment={experiment} parent={trial.id} />}
        </li>
      ))}
    </ul>
  );
}

export function Experiments(): JSX.Element {
  const experiments = useCall("experiments", {}, useShared().stamp).value?.experiments ?? [];
  return (
    <>
      {experiments.map((experiment, index) => (
        <Fold key={index} name={`experiment ${index}`} title={`The trials of tuning by “${experiment.recipe}”`}>
          <Trials experiment={experiment} parent={null} />
        </Fold>
      ))}
    </>
  );
}
