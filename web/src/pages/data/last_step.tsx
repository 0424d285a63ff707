import type { JSX } from "preact";
import { runJob } from "../../shell/actions";
import { call } from "../../shell/api";
import { useCall } from "../../shell/loading";
import { notify } from "../../shell/notices";
import { documents } from "../../shell/wording";
import { useShared } from "../../shell/workspace";
import type { HistoryStep } from "../../types";
import { Button } from "../../ui/controls";

function inWords(step: HistoryStep, before: HistoryStep): string {
  const difference = step.documents - before.documents;
  if (step.command === "adopt") return "A new topic was made.";
  if (difference === 0) return "Files were read, and the number held is the same.";
  return difference > 0 ? `Added ${documents(difference)}.` : `Removed ${documents(-difference)}.`;
}

/** The way back from the last step, while it is the last and one of `commands`. */
export function LastStep({ commands }: { commands: string[] }): JSX.Element | null {
  const standing = (useCall("history", {}, useShared().stamp).value?.steps ?? []).filter(({ undone }) => !undone);
  const [before, step] = standing.slice(-2);
  if (!before || !step?.current || !commands.includes(step.command)) return null;
  const undo = async (): Promise<void> => {
    const { steps } = await call("history");
    if (steps.find(({ current }) => current)?.step !== step.step)
      throw new Error("Something else has been done since.");
    if (await runJob("undo")) notify({ text: "That is undone." });
  };
  return (
    <p class="note" role="status">
      {inWords(step, before)}{" "}
      <Button class="quiet" writes action={undo}>
        Undo
      </Button>
    </p>
  );
}
