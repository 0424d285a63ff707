// Taking one document out, and the way back.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { runJob } from "../../shell/actions";
import { call } from "../../shell/api";
import { useCall } from "../../shell/loading";
import { useIsHere, usePlace } from "../../shell/places";
import { link } from "../../shell/route";
import { say } from "../../shell/wording";
import { useShared } from "../../shell/workspace";
import { Button, Confirm } from "../../ui/controls";
import { Lead } from "../../ui/layout";

/** The step of the history that the removal is to be. */
function useRemovalStep(): [number | null, (step: number) => void] {
  return usePlace<number | null>("removal step", null);
}

export function RemoveButton({ id }: { id: string }): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const [, setStep] = useRemovalStep();
  const isHere = useIsHere();
  const remove = async (): Promise<void> => {
    const { steps } = await call("history");
    if (isHere()) setStep((steps.at(-1)?.step ?? 0) + 1);
    await runJob("remove", { ids: [id] });
  };
  return (
    <>
      <Button writes action={() => setAsking(true)}>
        {say("Remove this document")}
      </Button>
      {isAsking && (
        <Confirm title={say("Remove this document?")} yes="Remove" action={remove} onClose={() => setAsking(false)}>
          <p>It will leave every list, count and search. The topics stay, and you can bring it back.</p>
        </Confirm>
      )}
    </>
  );
}

export function Missing({ id }: { id: string }): JSX.Element {
  const [step] = useRemovalStep();
  const steps = useCall("history", step ? {} : null, useShared().stamp).value?.steps;
  // Undo takes back the last step, so it is offered only while that is this removal.
  const last = steps?.find(({ current }) => current);
  const canUndo = last?.step === step && last.command === "remove";
  const next = canUndo ? (
    <Button class="primary" writes action={() => runJob("undo")}>
      Bring it back
    </Button>
  ) : (
    <a class="button" href={link("models", "history")}>
      See the history
    </a>
  );
  return (
    <Lead title={`${say("Document")} ${id}`} next={next}>
      {step ? "It was removed from the workspace." : "It is not in the workspace. It may have been removed."}
    </Lead>
  );
}
