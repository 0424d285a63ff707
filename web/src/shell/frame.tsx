// What surrounds every page: the menu, the running job and the notices.
import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Job, Overview } from "../types";
import { useModal } from "../ui/controls";
import { cancelJob } from "./actions";
import { isCutOff } from "./api";
import { focusArea } from "./keyboard";
import { attempt, Notices } from "./notices";
import { jobWords } from "./operation_words";
import { link, route } from "./route";
import { status } from "./status";
import { ThemeButton } from "./theme";
import { documents, say } from "./wording";

/** With the pages that stand under each entry. */
const MENU: [page: string, text: string, ...under: string[]][] = [
  ["topics", "Topics", "topic"],
  ["map", "Map"],
  ["search", "Search", "document"],
  ["review", "Review", "corrections"],
  ["results", "Results"],
  ["data", "Documents"],
  ["models", "Models", "result"],
  ["assess", "Assess"],
];

function JobBar({ job }: { job: Job }): JSX.Element {
  const { doing } = jobWords(job.operation);
  return (
    <div class="toast" role="status">
      <span>
        {doing}… <span class="faint">{say(job.stage)}</span>
      </span>
      {job.fraction === null ? <progress aria-label={doing} /> : <progress aria-label={doing} value={job.fraction} />}
      <button type="button" onClick={() => attempt(() => cancelJob(job))}>
        Cancel
      </button>
    </div>
  );
}

/** It covers the page, so that nothing more is typed where it cannot be kept. */
function CutOff(): JSX.Element {
  const dialog = useModal();
  return (
    <dialog ref={dialog} role="alertdialog" aria-labelledby="cut-off" onClose={() => dialog.current?.showModal()}>
      <h2 id="cut-off">This page has lost its workbench</h2>
      <p>Your work is kept in the workspace. Start the workbench again, and open the new address that it gives.</p>
    </dialog>
  );
}

export function Frame({ overview, children }: { overview?: Overview; children: ComponentChildren }): JSX.Element {
  const { page } = route.value;
  const current = MENU.find(([own, , ...under]) => own === page || under.includes(page));
  const title = [overview && current && say(current[1]), overview?.name, "Topicsmith"].filter(Boolean).join(" · ");
  useEffect(() => {
    document.title = title;
  }, [title]);
  const job = status.value?.job;
  return (
    <>
      <header class="top">
        <button type="button" class="skip" onClick={() => focusArea(document.querySelector("main"))}>
          Skip to the page
        </button>
        <strong>Topicsmith</strong>
        {overview && (
          <nav aria-label="Pages">
            {MENU.map((entry) => (
              <a key={entry[0]} href={link(entry[0])} aria-current={entry === current ? "page" : undefined}>
                {say(entry[1])}
              </a>
            ))}
          </nav>
        )}
        <span class="faint about">{overview && `${overview.name} · ${documents(overview.info.documents)}`}</span>
        <ThemeButton />
      </header>
      <main>{children}</main>
      <aside class="toasts" aria-label="Notices">
        <Notices />
        {job?.running && <JobBar job={job} />}
      </aside>
      {isCutOff.value && <CutOff />}
    </>
  );
}
