import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { runJob } from "../../shell/actions";
import { setDraft, useDraft } from "../../shell/drafts";
import { useCall } from "../../shell/loading";
import { useIsHere } from "../../shell/places";
import { type Route, relink, replace } from "../../shell/route";
import { documents, say } from "../../shell/wording";
import { useShared } from "../../shell/workspace";
import type { RemovalReport } from "../../types";
import { filtersOf } from "../../ui/conditions";
import { Button, Confirm } from "../../ui/controls";
import { DocumentChips } from "../../ui/document_chips";
import { Filters } from "../../ui/filters";
import { counted, sentence } from "../../ui/format";
import { Card, Lead, Notes, Tabs } from "../../ui/layout";
import { LastStep } from "./last_step";

const IDS = "ids to remove";

/** A value, once it has stopped changing. */
function useSettled(value: string): string {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), 300);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

function Erased({ report }: { report: RemovalReport }): JSX.Element {
  const steps = report.pruned_steps.length;
  return (
    <div role="status">
      <p class="note">
        Erased {documents(report.removed.length)} for good.
        {steps > 0 && ` That took ${counted(steps, "earlier step")} out of the history.`}
      </p>
      <Notes notes={report.notes} />
    </div>
  );
}

export function Removing({ route }: { route: Route }): JSX.Element {
  const { stamp } = useShared();
  const isHere = useIsHere();
  const [typed, setTyped] = useDraft(IDS, "");
  const [erase, setErase] = useState(false); // chosen anew each time
  const [isAsking, setAsking] = useState(false);
  const [erased, setErased] = useState<RemovalReport | null>(null);
  const isById = route.query.get("by") === "id";
  const settled = useSettled(typed);
  const ids = settled
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const { where } = filtersOf(route);
  const chosen = isById ? { ids } : { where };
  const hasChoice = (isById ? ids : where).length > 0 && !(isById && !typed);
  const foreseen = useCall("remove", hasChoice ? { ...chosen, erase, dry_run: true } : null, stamp);
  const going = foreseen.state === stamp && settled === typed ? foreseen.value : undefined;
  const what = going?.removed.length ? documents(going.removed.length) : "what earlier steps still hold";
  const verb = erase ? "Erase" : "Remove";

  const remove = async (): Promise<void> => {
    setErased(null);
    const report = await runJob("remove", { ...chosen, erase });
    if (!report) return;
    setDraft(IDS, null);
    if (!isHere()) return;
    setErase(false);
    setErased(report.erased ? report : null);
    replace(relink(route, { where: undefined }));
  };
  const next = (
    <Button class="primary" writes isOff={!going} action={() => setAsking(true)}>
      {verb} {going?.removed.length ? what : "them"}
    </Button>
  );
  const conclusion = (): string => {
    if (going)
      return `${sentence(`${what} would go, which leaves ${going.documents.toLocaleString("en")}`)} The topics stay.`;
    if (foreseen.error) return sentence(foreseen.error.message.replace(", so nothing was removed", ""));
    return hasChoice ? "Counting…" : "Choose which. You see how many they are before anything is removed.";
  };
  return (
    <>
      <Lead title={say("Remove documents")} next={next}>
        {conclusion()}
      </Lead>
      {erased ? <Erased report={erased} /> : <LastStep commands={["remove"]} />}
      <section class="card stack">
        <Tabs
          label="How to choose"
          current={isById ? 1 : 0}
          tabs={[
            ["By a filter", relink(route, { by: undefined })],
            ["By their ids", relink(route, { by: "id" })],
          ]}
        />
        {isById ? (
          <textarea
            rows={4}
            aria-label="Ids, one on each line"
            placeholder="Ids, one on each line"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value || null)}
          />
        ) : (
          <Filters route={route} />
        )}
        <label class="offer">
          <input type="checkbox" checked={erase} onChange={(event) => setErase(event.currentTarget.checked)} />
          <span>
            <strong>Erase them for good</strong>
            <span class="faint">
              Otherwise they stay in the workspace's history, so that you can undo this. Erase when someone asks to be
              forgotten.
            </span>
          </span>
        </label>
      </section>
      {going && going.removed.length > 0 && (
        <Card title="These would go">
          <DocumentChips name="to remove" ids={going.removed} step={20} />
        </Card>
      )}
      {isAsking && going && (
        <Confirm
          title={`${verb} ${what}?`}
          yes={erase ? "Erase for good" : "Remove them"}
          action={remove}
          onClose={() => setAsking(false)}
        >
          <p>
            {erase
              ? "This cannot be undone. It also drops the earlier steps that held them, and unsaved typing and ticks on every page. Your own files, downloads and backups are yours to delete."
              : "They leave the topics, the search and the results. Undo brings them back."}
          </p>
        </Confirm>
      )}
    </>
  );
}
