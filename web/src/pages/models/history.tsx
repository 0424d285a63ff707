// The commands so far, and the trials of experiments.
import type { JSX } from "preact";
import { change, runJob } from "../../shell/actions";
import { useCall } from "../../shell/loading";
import { link } from "../../shell/route";
import { useShared } from "../../shell/workspace";
import type { ExperimentReport, HistoryStep, Trial } from "../../types";
import { Button } from "../../ui/controls";
import { decimal } from "../../ui/format";
import { Card, Empty, Load, useFirst } from "../../ui/layout";

function Trials({ experiment, parent }: { experiment: ExperimentReport; parent: number | null }): JSX.Element | null {
  const listed = (values: Trial["scores"], show: (value: number | null) => string): string =>
    Object.entries(values)
      .map(([name, value]) => `${name} ${show(value)}`)
      .join(", ");
  const own = experiment.trials.filter((trial) => trial.parent === parent);
  return own.length === 0 ? null : (
    <ul class="tree">
      {own.map((trial, index) => (
        <li key={index}>
          <span class="id">{trial.failure ? "failed" : `trial-${trial.id}`}</span> {trial.stage}:{" "}
          {listed(trial.values, String)}{" "}
          <span class="faint after">{trial.failure ?? listed(trial.scores, decimal)}</span>{" "}
          {trial.selected && <span class="badge good">{trial.id === experiment.best ? "best" : "selected"}</span>}{" "}
          {!trial.failure && (
            <Button class="quiet" action={() => runJob("use", { model: `trial-${trial.id}` })}>
              Use
            </Button>
          )}
          {trial.selected && <Trials experiment={experiment} parent={trial.id} />}
        </li>
      ))}
    </ul>
  );
}

/** A model can come back alone, or with the documents, marks, names and bank of its step. */
function StepActions({ step, current }: { step: HistoryStep; current: number }): JSX.Element | null {
  if (step.current) return <span class="badge good">current</span>;
  if (step.pruned) return <span class="badge">pruned</span>;
  if (!step.version) return null;
  return (
    <>
      {step.version !== current && (
        <Button class="quiet" action={() => runJob("use", { model: String(step.version) })}>
          Use this model
        </Button>
      )}{" "}
      <Button class="quiet" action={() => change("undo", { to: step.step })}>
        Restore the whole step
      </Button>
    </>
  );
}

export function History(): JSX.Element {
  const { stamp, overview } = useShared();
  const history = useCall("history", {}, stamp);
  const [steps, more] = useFirst("history", history.value?.steps.toReversed() ?? [], 20);
  return (
    <>
      <Card title="History">
        <Load from={history}>
          {() => (
            <table>
              <thead>
                <tr>
                  <th>step</th>
                  <th>when</th>
                  <th>command</th>
                  <th>model</th>
                  <th class="number">documents</th>
                  <th />
                </tr>
              </thead>
              <tbody>
                {steps.map((step) => (
                  <tr key={step.step} class={step.undone || step.pruned ? "faint" : ""}>
                    <td>{step.step}</td>
                    <td class="faint">
                      {new Date(step.time * 1000).toLocaleString(undefined, {
                        dateStyle: "medium",
                        timeStyle: "short",
                      })}
                    </td>
                    <td>
                      {step.command} <span class="faint">{step.summary}</span>{" "}
                      {step.undone && <span class="badge">undone</span>}
                    </td>
                    <td>
                      {step.version ?? "none"}{" "}
                      {step.version && <span class="faint">({step.topics.join(" + ")} topics)</span>}{" "}
                      {step.parent && (
                        <a href={link("models", "compare", { first: step.parent, second: step.version ?? "" })}>
                          from {step.parent}
                        </a>
                      )}
                    </td>
                    <td class="number">{step.documents.toLocaleString("en")}</td>
                    <td class="number">
                      <StepActions step={step} current={overview.info.model.version} />
                    </td>
                  </tr>
                ))}
              </tbody>
            </table>
          )}
        </Load>
        {more}
      </Card>
      <Card title="Experiments">
        <Load from={useCall("experiments", {}, stamp)}>
          {({ experiments }) =>
            experiments.length === 0 ? (
              <Empty>
                None yet. <code>topicsmith tune</code> runs one.
              </Empty>
            ) : (
              experiments.map((experiment, index) => (
                <details key={index} open={index === experiments.length - 1}>
                  <summary>
                    {experiment.recipe}, which became model {experiment.version}
                  </summary>
                  <Trials experiment={experiment} parent={null} />
                </details>
              ))
            )
          }
        </Load>
      </Card>
    </>
  );
}
