// Advice on the number of topics.
import type { JSX } from "preact";
import { runJob } from "../../shell/actions";
import { useLastResult } from "../../shell/kept_results";
import { usePlace } from "../../shell/places";
import { say } from "../../shell/wording";
import type { CountReport } from "../../types";
import { Button } from "../../ui/controls";
import { counted, sentence, when } from "../../ui/format";
import { Fold, Lead, Load } from "../../ui/layout";
import { CountPlots } from "./plots";
import { ReplaceButton, useTraining } from "./replacing";

export function countAdvice({ advice }: CountReport): string {
  return say(sentence(advice));
}

export function CountCards({ report }: { report: CountReport }): JSX.Element {
  const train = useTraining();
  const action = (topics: number): JSX.Element => (
    <ReplaceButton action={() => train("train", { topics: [topics] })}>Train {counted(topics, "topic")}</ReplaceButton>
  );
  return <CountPlots report={report} action={action} />;
}

export function Count(): JSX.Element {
  const last = useLastResult<CountReport>("count");
  const [grid, setGrid] = usePlace("grid", "");
  const [all, setAll] = usePlace("all", false);
  const count = (): Promise<unknown> =>
    runJob("count", {
      grid:
        grid
          .trim()
          .split(/[\s,;]+/)
          .join(",") || undefined,
      all,
    });
  return (
    <>
      <Lead
        title="How many topics?"
        next={
          <Button class={last.value ? "" : "primary"} writes action={count}>
            {last.value ? "Ask again" : "Get advice"}
          </Button>
        }
      >
        {last.value ? (
          <>
            {countAdvice(last.value.result)} <span class="faint">{when(last.value.time)}</span>
          </>
        ) : (
          say(
            "Find the numbers that divide these documents best. It takes as long as a few trainings, and changes nothing.",
          )
        )}
      </Lead>
      <Load from={last}>{(kept) => kept && <CountCards report={kept.result} />}</Load>
      <Fold title="What to try">
        <div class="stack">
          <label class="row">
            Only these numbers
            <input value={grid} placeholder="5, 10, 20" onInput={({ currentTarget }) => setGrid(currentTarget.value)} />
          </label>
          <label class="row">
            <input type="checkbox" checked={all} onChange={({ currentTarget }) => setAll(currentTarget.checked)} />
            Also the published criteria (slow)
          </label>
        </div>
      </Fold>
    </>
  );
}
