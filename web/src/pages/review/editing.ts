// The edits that make a new model.
import { runJob } from "../../shell/actions";
import { notify } from "../../shell/notices";
import { useIsHere } from "../../shell/places";
import { link, replace, route } from "../../shell/route";
import { isBusy } from "../../shell/status";
import { plain } from "../../shell/wording";
import type { Arguments } from "../../types";
import { useAction } from "../../ui/controls";
import { sentence } from "../../ui/format";
import { saveMark } from "./marking";

export interface Editing {
  /** No mark or edit can be made now. */
  isOff: boolean;
  edit: <O extends "improve" | "merge" | "split" | "ban" | "unban">(operation: O, given: Arguments[O]) => void;
}

/** `shown` is the topic in view. The first new topic takes its place, unless the user has gone elsewhere. */
export function useEditing(shown: string | undefined): Editing {
  const [isRunning, run] = useAction();
  const isHere = useIsHere();
  const edit: Editing["edit"] = (operation, given) =>
    run(async () => {
      if (isBusy() || !shown) return;
      replace(link("review", shown)); // the order of the topics is about to change
      await saveMark(shown);
      const report = await runJob(operation, given);
      if (!report || !isHere() || route.peek().page !== "review") return;
      const [found] = report.found;
      if (found && route.peek().item === shown) replace(link("review", found.id));
      if (operation === "unban") for (const note of report.notes) notify({ text: sentence(plain(note)) });
    });
  return { isOff: isRunning || isBusy(), edit };
}
