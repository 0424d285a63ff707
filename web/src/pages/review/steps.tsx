// What was done last: the way to take it back, and what an edit changed.
import type { JSX } from "preact";
import { change } from "../../shell/actions";
import { useDraft } from "../../shell/drafts";
import { useLastResult } from "../../shell/kept_results";
import { useKeys } from "../../shell/keyboard";
import { useCall } from "../../shell/loading";
import { notify } from "../../shell/notices";
import { jobWords } from "../../shell/operation_words";
import { status } from "../../shell/status";
import { say } from "../../shell/wording";
import { useShared } from "../../shell/workspace";
import type { EditReport } from "../../types";
import { Button, useAction } from "../../ui/controls";
import { Card } from "../../ui/layout";
import { EditOutcome, fatesInWords } from "../result/outcome";
import { unsaved } from "./marking";

/** A stray key must not take back an import or a training. History does that. */
const CURATING = ["mark", "assign", "improve", "merge", "split", "ban", "unban", "adopt"];

export function Undo({ isOff: isEditing }: { isOff: boolean }): JSX.Element {
  const stamp = status.value?.stamp ?? "";
  const story = useCall("story", { last: 0 }, stamp);
  const last = story.value?.undo;
  const step = last && CURATING.includes(last.command) ? last : null;
  const [isRunning, run] = useAction();
  const isOff = !step || isEditing || isRunning || unsaved.value > 0 || story.state !== stamp;
  const undo = (): void =>
    run(async () => {
      if (!step || unsaved.peek() > 0) return;
      await change("undo");
      notify({ text: say(`Undone: ${step.sentence}`) });
    });
  useKeys({ u: !isOff && undo });
  return (
    <p class="undo">
      <Button isOff={isOff} action={undo} aria-describedby="undone">
        Undo <kbd>u</kbd>
      </Button>
      <span id="undone" class="faint">
        {step ? say(`Takes back: ${step.sentence}`) : story.value && "Nothing to take back here"}
      </span>
    </p>
  );
}

/** Until it is closed, or the model changes again. */
export function LastEdit(): JSX.Element | null {
  const { version } = useShared().overview.info.model;
  const kept = useLastResult<EditReport>("improve", "merge", "split").value;
  const [closed, close] = useDraft("review closed result", 0);
  if (!kept || kept.number === closed || kept.result.version !== version) return null;
  return (
    <Card
      title={`${jobWords(kept.operation).done} ${fatesInWords(kept.result)}`}
      tools={<Button action={() => close(kept.number)}>Close</Button>}
    >
      <EditOutcome report={kept.result} mostOpen={3} />
    </Card>
  );
}
