// What the latest documents bring: new subjects, and topics that grew or shrank.
import type { JSX } from "preact";
import { useCall } from "../../shell/loading";
import { go, link, type Route, relink } from "../../shell/route";
import { documents, optionsIn, say } from "../../shell/wording";
import { useShared } from "../../shell/workspace";
import type { ChangeReport, ShareChange } from "../../types";
import { Button, Form } from "../../ui/controls";
import { counted, listed, percent } from "../../ui/format";
import { Card, Lead, Load, Notes } from "../../ui/layout";
import { TopicLink } from "../../ui/topics";
import { LastStep } from "./last_step";
import { NewSubject } from "./new_subject";

/** From this share of recent documents, the topics may no longer be those of the whole. */
const MANY_RECENT = 0.25;

function Shifts({ title, rows }: { title: string; rows: ShareChange[] }): JSX.Element | null {
  if (rows.length === 0) return null;
  return (
    <Card title={title}>
      <table>
        <thead>
          <tr>
            <th>Topic</th>
            <th class="number">Share before</th>
            <th class="number">Now</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id}>
              <td>
                <TopicLink id={row.id} /> {row.is_new && <span class="badge">a new subject</span>}{" "}
                {!row.is_sure && <span class="badge">may be chance</span>}
              </td>
              <td class="number">{percent(row.before)}</td>
              <td class="number">{percent(row.after)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}

function conclusion(report: ChangeReport): string {
  const recent = report.since
    ? `the ${documents(report.recent)} since ${report.since}`
    : `the ${documents(report.recent)} added last`;
  const found = [
    report.new.length > 0 && `${counted(report.new.length, "new subject")} came up`,
    report.grown.length > 0 && `${counted(report.grown.length, "topic")} grew`,
    report.shrunk.length > 0 && `${counted(report.shrunk.length, "topic")} shrank`,
  ].filter((part) => part !== false);
  const before = `against the ${report.old.toLocaleString("en")} before`;
  return `In ${recent}, ${before}, ${found.length > 0 ? listed(found) : "nothing stands out"}.`;
}

function Since({ route }: { route: Route }): JSX.Element {
  const since = route.query.get("since") ?? "";
  return (
    <Form kind="row since" onSubmit={(field) => go(relink(route, { since: field("since") }))}>
      <label>
        Compare from a date <input key={since} type="date" name="since" required defaultValue={since} />
      </label>
      <Button>Compare</Button>
      {since && <a href={relink(route, { since: undefined })}>Compare those added last</a>}
    </Form>
  );
}

/** Additions leave the model as it was, so it knows none of their new words. */
function RetrainingAdvice({ report }: { report: ChangeReport }): JSX.Element | null {
  const steps = useCall("history", {}, useShared().stamp).value?.steps.filter(({ undone }) => !undone);
  const learned = steps?.findLast(({ command }) => ["build", "train", "improve", "tune"].includes(command));
  const share = learned ? 1 - learned.documents / (steps?.at(-1)?.documents ?? learned.documents) : 0;
  if (share <= 0 || (share < MANY_RECENT && report.new.filter(({ is_sure }) => is_sure).length < 3)) return null;
  return (
    <p class="note">
      {say(
        `The topics were found before ${percent(share)} of the documents came, so it is time to bring them up to date.`,
      )}{" "}
      <a href={link("review")}>Improve them</a>, which keeps those that you mark good, or{" "}
      <a href={link("models")}>train anew</a>.
    </p>
  );
}

function NothingToCompare({ report, route }: { report: ChangeReport; route: Route }): JSX.Element {
  const since = report.notes.flatMap(optionsIn).find(([name]) => name === "since")?.[1];
  const next = (
    <a class="button primary" href={since ? relink(route, { since }) : link("data", "add")}>
      {since ? `Compare from ${since}` : "Add more"}
    </a>
  );
  return (
    <Lead title="What is new" next={next}>
      {say("No documents have been added to the first ones, so there is nothing to compare")}
      {since ? ", unless by their dates." : " yet."}
    </Lead>
  );
}

export function Changes({ route }: { route: Route }): JSX.Element {
  const { version, overview } = useShared();
  const since = (overview.dated && route.query.get("since")) || undefined;
  const changes = useCall("changes", { since, examples: 4 }, version);
  const report = changes.value;
  const isCompared = report && report.recent > 0 && report.old > 0;
  return (
    <>
      {report && !isCompared ? (
        <NothingToCompare report={report} route={route} />
      ) : (
        <Lead title="What is new">
          {report ? conclusion(report) : !changes.error && say("Comparing the latest documents with the rest…")}
        </Lead>
      )}
      <LastStep commands={["import", "adopt"]} />
      <Load from={changes}>
        {(value) =>
          isCompared && (
            <>
              <RetrainingAdvice report={value} />
              <div class="grid">
                {value.new.map((group, index) => (
                  <NewSubject key={group.id} group={group} since={since} isFirst={index === 0} />
                ))}
              </div>
              <div class="grid">
                <Shifts title="Grew" rows={value.grown} />
                <Shifts title="Shrank" rows={value.shrunk} />
              </div>
              <Notes notes={value.notes} />
            </>
          )
        }
      </Load>
      {(overview.dated || since) && <Since route={route} />}
    </>
  );
}
