// The commands so far, the trials of experiments, and two models side by side.
import type { JSX } from "preact";
import { change, runJob } from "../api";
import { decimal } from "../format";
import { go, link, type Route, relink } from "../route";
import { range, useCall, useShared } from "../state";
import type { Compared, Experiment, Pair, Trial } from "../types";
import { Card, Empty, Load, useFirst } from "../widgets";

function Trials({ experiment, parent }: { experiment: Experiment; parent: number | null }): JSX.Element | null {
  const { busy, attempt } = useShared();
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
            <button
              type="button"
              class="quiet"
              disabled={busy}
              onClick={() => attempt(() => runJob("use", { model: `trial-${trial.id}` }))}
            >
              Use
            </button>
          )}
          {trial.selected && <Trials experiment={experiment} parent={trial.id} />}
        </li>
      ))}
    </ul>
  );
}

export function History(): JSX.Element {
  const { stamp, busy, attempt } = useShared();
  const history = useCall("history", {}, stamp);
  const [steps, more] = useFirst(history.value?.steps.toReversed() ?? [], 20);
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
                  <tr key={step.step} class={step.undone ? "faint" : ""}>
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
                      {step.current ? (
                        <span class="badge good">current</span>
                      ) : (
                        step.version && (
                          <button
                            type="button"
                            class="quiet"
                            disabled={busy}
                            onClick={() => attempt(() => change("undo", { to: step.step }))}
                          >
                            Go to this
                          </button>
                        )
                      )}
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

function Pairs({ pairs }: { pairs: Pair[] }): JSX.Element {
  const [shown, more] = useFirst(pairs.toReversed());
  const side = (topic: Compared | null): JSX.Element => (
    <td>
      {topic ? (
        <>
          <span class="id">{topic.id}</span> {topic.name}
          <div class="faint small">{topic.own_words.join(", ")}</div>
        </>
      ) : (
        <span class="faint">no match</span>
      )}
    </td>
  );
  return (
    <>
      <table>
        <thead>
          <tr>
            <th>first, with the words that only it has</th>
            <th>second</th>
            <th>in both</th>
            <th class="number">distance</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((pair, index) => (
            <tr key={index}>
              {side(pair.first)}
              {side(pair.second)}
              <td class="faint">{pair.shared_words.join(", ")}</td>
              <td class="number">{decimal(pair.distance)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}

export function Compare({ route }: { route: Route }): JSX.Element {
  const { overview, stamp } = useShared();
  const { version, parent } = overview.info.model;
  const latest = Math.max(
    version,
    ...(useCall("history", {}, stamp).value?.steps.map((step) => step.version ?? 0) ?? []),
  );
  const chosen = {
    first: route.query.get("first") ?? String(parent ?? latest),
    second: route.query.get("second") ?? String(version),
  };
  const compared = useCall("compare", latest > 1 ? chosen : null, stamp);
  const choosers = Object.entries(chosen).map(([key, value]) => (
    <select
      key={key}
      aria-label={`The ${key} model`}
      value={value}
      onChange={(event) => go(relink(route, { [key]: event.currentTarget.value }))}
    >
      {range(latest).map((each) => (
        <option key={each} value={each}>
          Model {each}
        </option>
      ))}
    </select>
  ));
  return (
    <Card title="Two models, topic by topic" tools={latest > 1 && choosers}>
      {latest > 1 ? (
        <Load from={compared}>{({ pairs }) => <Pairs pairs={pairs} />}</Load>
      ) : (
        <Empty>There is only one model so far.</Empty>
      )}
    </Card>
  );
}
