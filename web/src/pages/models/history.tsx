// What was done to what, and the ways back.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { change, runJob } from "../../shell/actions";
import { type Kept, useKeptResults } from "../../shell/kept_results";
import { useCall } from "../../shell/loading";
import { jobWords } from "../../shell/operation_words";
import { usePlace } from "../../shell/places";
import { link } from "../../shell/route";
import { status } from "../../shell/status";
import { say } from "../../shell/wording";
import { useShared } from "../../shell/workspace";
import type { StoryStep } from "../../types";
import { Button, Confirm } from "../../ui/controls";
import { counted, when } from "../../ui/format";
import { Fold, Lead, Load } from "../../ui/layout";

const STEPS_AT_ONCE = 30;

/** A job that changed nothing, such as counting topics, has the step of the last one that did. */
function isResultOf(kept: Kept, step: StoryStep): boolean {
  return kept.step === step.step && kept.operation.split("_")[0] === step.command;
}

function GoingBack({ step, onClose }: { step: StoryStep; onClose: () => void }): JSX.Element {
  const { version } = useShared().overview.info.model;
  const [isAll, setAll] = useState(true);
  const goBack = (): Promise<unknown> =>
    isAll ? change("undo", { to: step.step }) : runJob("use", { model: step.version ?? version });
  return (
    <Confirm title="Go back to this step?" yes="Go back" action={goBack} onClose={onClose}>
      <p>{say(step.sentence)}.</p>
      <div class="stack">
        <label>
          <input type="radio" name="reach" checked={isAll} onChange={() => setAll(true)} />{" "}
          {say("Everything as it was then: the model, documents, verdicts, names and corrections")}
        </label>
        {step.version !== version && (
          <label>
            <input type="radio" name="reach" checked={!isAll} onChange={() => setAll(false)} /> Only the model
          </label>
        )}
      </div>
      <p class="faint">Nothing is deleted, and Undo brings you here again.</p>
    </Confirm>
  );
}

function Step({ step, result, goBack }: { step: StoryStep; result?: Kept; goBack: () => void }): JSX.Element {
  return (
    <li>
      <span class="faint small">
        {step.step} · {when(step.time)}
      </span>
      <span>
        <span class={step.undone ? "faint" : ""}>{say(step.sentence)}</span>{" "}
        {step.current && <span class="badge good">now</span>} {step.undone && <span class="badge">undone</span>}{" "}
        {step.pruned && <span class="badge">no longer stored</span>}
      </span>
      <span class="row">
        {result && <a href={link("result", String(result.number))}>Result</a>}
        {step.made_from && (
          <a href={link("models", "compare", { first: step.made_from, second: step.version ?? "" })}>Compare</a>
        )}
        {!step.current && !step.pruned && step.version && (
          <Button class="quiet" writes action={goBack}>
            Go back here
          </Button>
        )}
      </span>
    </li>
  );
}

export function History(): JSX.Element {
  const stamp = status.value?.stamp ?? "";
  const [last, setLast] = usePlace("steps", STEPS_AT_ONCE);
  const story = useCall("story", { last }, stamp);
  const results = useKeptResults().value ?? [];
  const [target, setTarget] = useState<StoryStep | null>(null);
  const undone = story.value?.undo;
  const findings = results.filter(({ operation }) => ["count", "score"].includes(operation));
  return (
    <>
      <Lead
        title="History"
        next={
          <Button writes isOff={!undone || story.state !== stamp} action={() => change("undo")}>
            Undo
          </Button>
        }
      >
        {story.value && `${counted(story.value.total, "step")} so far. `}
        {undone && say(`Undo takes back: ${undone.sentence}.`)}
      </Lead>
      <Load from={story}>
        {({ steps, total }) => (
          <section class="card">
            <ol class="steps">
              {steps.map((step) => (
                <Step
                  key={step.step}
                  step={step}
                  result={results.findLast((kept) => isResultOf(kept, step))}
                  goBack={() => setTarget(step)}
                />
              ))}
            </ol>
            {total > steps.length && (
              <Button class="more" action={() => setLast(last + 5 * STEPS_AT_ONCE)}>
                Show earlier steps
              </Button>
            )}
          </section>
        )}
      </Load>
      {findings.length > 0 && (
        <Fold title="Advice and measurements, which changed nothing" isOpen>
          {findings.map(({ number, operation, time }) => (
            <p key={number}>
              <a href={link("result", String(number))}>{jobWords(operation).done}</a>{" "}
              <span class="faint small">{when(time)}</span>
            </p>
          ))}
        </Fold>
      )}
      {target && <GoingBack step={target} onClose={() => setTarget(null)} />}
    </>
  );
}
