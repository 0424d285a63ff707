// From nothing to topics: name a folder, drop files, check how they are read, and build.
import "./start.css";
import { effect, untracked } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { runJob } from "../../shell/actions";
import { request } from "../../shell/api";
import { attempt, notify } from "../../shell/notices";
import { link } from "../../shell/route";
import { isBusy, status } from "../../shell/status";
import { documents } from "../../shell/wording";
import type { WorkspaceInfo } from "../../types";
import { Button } from "../../ui/controls";
import { counted, fileSize } from "../../ui/format";
import { Lead, Load } from "../../ui/layout";
import { Files } from "./files";
import { Naming } from "./naming";
import { type Intake, useIntake } from "./preview";
import { Reading, whatWasRead } from "./reading";

const STEPS = ["Add files", "Check them", "Find the topics"];

function Steps({ current }: { current: number }): JSX.Element {
  return (
    <ol class="start-steps" aria-label="Steps">
      {STEPS.map((step, index) => (
        <li key={step} aria-current={index === current ? "step" : undefined}>
          {step}
        </li>
      ))}
    </ol>
  );
}

/** The start gives way to the topics as soon as there are any, so what the build has to say comes as a notice. */
function tellOfBuild(): void {
  const stop = effect(() => {
    const { ready, job } = status.value ?? {};
    if (!ready || job?.running) return;
    queueMicrotask(stop);
    if (job?.operation !== "build" || job.failed) return;
    untracked(() =>
      attempt(async () => {
        const { documents: count, imported, notes } = await request<WorkspaceInfo>("job");
        const skipped = imported?.skipped ? `, and skipped ${imported.skipped.toLocaleString("en")}` : "";
        const text = `The topics are ready. It read ${documents(count)}${skipped}.`;
        notify({ text, link: notes.length > 0 ? [`See ${counted(notes.length, "note")}`, link("data")] : undefined });
      }),
    );
  });
}

function EncoderOffer({ intake }: { intake: Intake }): JSX.Element | null {
  const encoder = intake.preview?.encoder;
  if (!encoder && !intake.options.encoder) return null;
  return (
    <label class="offer">
      <input
        type="checkbox"
        checked={Boolean(intake.options.encoder)}
        onChange={(event) => intake.set({ encoder: event.currentTarget.checked ? "auto" : null })}
      />
      <span>
        <strong>Go by meaning as well as by words</strong>
        <span class="faint">
          Better topics and search, above all for short texts, but it takes longer.{" "}
          {encoder?.cached
            ? "Its language model is on this computer already."
            : encoder && `It downloads a language model of ${fileSize(encoder.bytes)}, once. Your texts stay here.`}
        </span>
      </span>
    </label>
  );
}

function FromFiles(): JSX.Element {
  const intake = useIntake("build");
  const { uploads, preview, problem } = intake;
  if (isBusy()) {
    return (
      <>
        <Steps current={2} />
        <Lead title="Finding the topics">
          This goes on if you close the page. If you cancel it, your files and choices stay.
        </Lead>
      </>
    );
  }
  const hasFiles = Boolean(uploads.value?.files);
  const next = (
    <Button class="primary" isOff={!intake.isReady} action={intake.run}>
      Find the topics
    </Button>
  );
  return (
    <>
      <Steps current={hasFiles ? 1 : 0} />
      {hasFiles ? (
        <Lead title="Is this read correctly?" next={next}>
          {preview ? whatWasRead(preview) : !problem && "Looking at your files…"}
        </Lead>
      ) : (
        <Lead title="Find the topics in your documents">
          Messages, answers to a survey, papers, or a table of purchases. Nothing leaves this computer.
        </Lead>
      )}
      <Load from={uploads}>{(value) => <Files uploads={value} />}</Load>
      {(preview || problem) && (
        <Reading intake={intake}>
          <EncoderOffer intake={intake} />
        </Reading>
      )}
    </>
  );
}

/** A command or Python has imported them, or the build was undone. */
function FromDocuments({ count }: { count: number }): JSX.Element {
  const next = (
    <Button class="primary" writes action={() => runJob("train")}>
      Find the topics
    </Button>
  );
  return (
    <Lead title="No topics yet" next={next}>
      This workspace holds {documents(count)}.
    </Lead>
  );
}

export function StartPage(): JSX.Element {
  useEffect(tellOfBuild, []);
  const { workspace, documents: count = 0, writable } = status.value ?? {};
  const stage = (): JSX.Element => {
    if (workspace === null) return <Naming />;
    if (writable === false)
      return <Lead title="No topics yet">This folder cannot be written to, so none can be found here.</Lead>;
    return count > 0 ? <FromDocuments count={count} /> : <FromFiles />;
  };
  return <div class="start">{stage()}</div>;
}
