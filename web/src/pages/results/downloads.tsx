// The user's rows with their topics, and the report.
import type { JSX } from "preact";
import { saveAndTell } from "../../shell/notices";
import { usePlace } from "../../shell/places";
import type { Route } from "../../shell/route";
import { documents, say } from "../../shell/wording";
import { finestLevel, useShared } from "../../shell/workspace";
import { filtersOf } from "../../ui/conditions";
import { Button } from "../../ui/controls";
import { Filters } from "../../ui/filters";
import { percent } from "../../ui/format";
import { Card, Lead } from "../../ui/layout";
import { Ticks } from "./ticks";

function ReportCard(): JSX.Element {
  const { name, fields, dated } = useShared().overview;
  const [by, setBy] = usePlace<string[]>("report by", []);
  const [isQuoting, setQuoting] = usePlace("report quotes", false);
  return (
    <Card title="A report">
      <p>
        One page to send or print: the conclusions, every topic with its size, {dated && "how they move, "}the figures
        and the method. {say("It holds nothing of any one document unless you ask.")}
      </p>
      {fields.length > 0 && <Ticks label="Compare the topics by" values={fields} ticked={by} onChange={setBy} />}
      <p>
        <label>
          <input type="checkbox" checked={isQuoting} onChange={() => setQuoting(!isQuoting)} />{" "}
          {say("Quote three typical documents of each topic")}
        </label>
      </p>
      <Button action={() => saveAndTell("report", `${name}-report.html`, { by, documents: isQuoting ? 3 : 0 })}>
        Download the report
      </Button>
    </Card>
  );
}

export function Downloads({ route }: { route: Route }): JSX.Element {
  const shared = useShared();
  const { name, info } = shared.overview;
  const placed = info.documents - (shared.levels.at(-1)?.without_topic ?? 0);
  const table = (ending: "xlsx" | "csv" | "jsonl") => () =>
    saveAndTell("label", `${name}-topics.${ending}`, filtersOf(route));
  return (
    <>
      <Lead
        title="Results"
        next={
          <Button class="primary" action={table("xlsx")}>
            Download the table
          </Button>
        }
      >
        {placed.toLocaleString("en")} of {documents(info.documents)} ({percent(placed / (info.documents || 1))}) have a
        main topic. Your names and corrections are in all that you download.
      </Lead>
      <div class="grid">
        <Card title="Your table, with its topics">
          <p>
            {say("A row for each document, with your own columns, and its topic, that topic's name and its weight")}
            {finestLevel(shared) > 1 && " at each level"}. For Excel, a second sheet lists the topics with examples.
          </p>
          <Filters route={route} />
          <div class="row">
            <Button action={table("xlsx")}>Excel</Button>
            <Button action={table("csv")}>CSV</Button>
            <Button action={table("jsonl")}>JSON Lines</Button>
          </div>
        </Card>
        <ReportCard />
      </div>
    </>
  );
}
