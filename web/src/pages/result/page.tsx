// A job's kept result, drawn by its operation.
import type { ComponentChildren, JSX } from "preact";
import { type Kept, useKeptResult } from "../../shell/kept_results";
import { jobWords } from "../../shell/operation_words";
import { link, type Route } from "../../shell/route";
import { documents } from "../../shell/wording";
import { useShared } from "../../shell/workspace";
import type { AdoptReport, BankReport, CountReport, EditReport, ScoreReport, WorkspaceInfo } from "../../types";
import { counted, listed, sentence, when } from "../../ui/format";
import { Lead, Load, Notes } from "../../ui/layout";
import { CountCards, countAdvice } from "../models/count";
import { ScorePlots } from "../models/score_plots";
import { EditOutcome, fatesInWords } from "./outcome";

interface Drawing {
  conclusion: string;
  next: [text: string, address: string];
  /** The model that it made. */
  version?: number;
  body?: ComponentChildren;
}

function drawing(operation: string, result: unknown): Drawing {
  const notes = <Notes notes={(result as { notes?: string[] }).notes ?? []} />;
  if (["improve", "merge", "split", "ban", "unban"].includes(operation)) {
    const report = result as EditReport;
    return {
      conclusion: fatesInWords(report),
      next: ["Go on reviewing", link("review", "", { level: report.level })],
      version: report.version,
      body: (
        <section class="card">
          <EditOutcome report={report} />
        </section>
      ),
    };
  }
  if (["build", "import", "train", "use", "bank_use"].includes(operation)) {
    const info = result as WorkspaceInfo;
    const topics = counted(info.model?.levels.at(-1)?.topics ?? 0, "topic");
    const conclusion = `${documents(info.documents)} in ${topics}.`;
    return { conclusion, next: ["See the topics", link("topics")], version: info.model?.version, body: notes };
  }
  if (operation === "count") {
    const report = result as CountReport;
    return {
      conclusion: countAdvice(report),
      next: ["See the models", link("models")],
      body: <CountCards report={report} />,
    };
  }
  if (operation === "score") {
    const report = result as ScoreReport;
    const conclusion = `${counted(report.measures.length, "measure")} of ${counted(report.topics.length, "topic")}.`;
    return { conclusion, next: ["Review the topics", link("review")], body: <ScorePlots report={report} /> };
  }
  if (operation === "adopt") {
    const { topics, version } = result as AdoptReport;
    const conclusion = sentence(listed(topics.map(({ name, size }) => `“${name}” has ${documents(size)}`)));
    return { conclusion, next: ["See the topic", link("topic", topics[0]?.id)], version };
  }
  if (operation === "bank_grow") {
    const { topics, models } = result as BankReport;
    const conclusion = `It holds ${counted(topics.length, "topic")} from ${counted(models, "model")}.`;
    return { conclusion, next: ["See the bank", link("models", "bank")], body: notes };
  }
  return { conclusion: "", next: ["Go on", link(jobWords(operation).page ?? "topics")], body: notes };
}

function Result({ kept }: { kept: Kept & { result: unknown } }): JSX.Element {
  const current = useShared().overview.info.model.version;
  const { conclusion, next, version = current, body } = drawing(kept.operation, kept.result);
  return (
    <>
      <Lead
        title={jobWords(kept.operation).done.replace(/\.$/, "")}
        next={
          <a class="button primary" href={next[1]}>
            {next[0]}
          </a>
        }
      >
        {conclusion} <span class="faint">{when(kept.time)}</span>
      </Lead>
      {version !== current && (
        <p class="note">
          The topics have changed since then. <a href={link("models", "history")}>History</a> says how.
        </p>
      )}
      {body}
    </>
  );
}

export function ResultPage({ route }: { route: Route }): JSX.Element {
  const kept = useKeptResult(route.item || "0");
  if (kept.error)
    return (
      <Lead title="This result is no longer kept">
        <a href={link("models", "history")}>See the history</a>.
      </Lead>
    );
  return <Load from={kept}>{(value) => <Result kept={value} />}</Load>;
}
