import { type JSX, render } from "preact";
import { useEffect, useErrorBoundary, useMemo, useRef, useState } from "preact/hooks";
import { cancelJob, watch } from "./api";
import { counted, sentence } from "./format";
import { AssessPage } from "./pages/assess";
import { DocumentPage } from "./pages/document";
import { FiguresPage } from "./pages/figures";
import { ModelsPage } from "./pages/models";
import { ReviewPage } from "./pages/review";
import { SearchPage } from "./pages/search";
import { TopicPage } from "./pages/topic";
import { TopicsPage } from "./pages/topics";
import { link, type Route, useRoute } from "./route";
import { type Shared, SharedContext, useCall } from "./state";
import "./style.css";
import "./report.css";
import { ThemeButton } from "./theme";
import type { Job, Overview, Status } from "./types";
import { Empty, Load } from "./widgets";

type Page = (props: { route: Route }) => JSX.Element;
const PAGES = new Map<string, Page>([
  ["topics", TopicsPage],
  ["topic", TopicPage],
  ["document", DocumentPage],
  ["search", SearchPage],
  ["review", ReviewPage],
  ["figures", FiguresPage],
  ["models", ModelsPage],
  ["assess", AssessPage],
]);
const MENU = ["Topics", "Search", "Review", "Figures", "Models", "Assess"];

function JobBar({ job }: { job: Job }): JSX.Element {
  return (
    <div class="toast" role="status">
      <span>{job.stage || "Working"}…</span>
      {job.fraction === null ? <progress /> : <progress value={job.fraction} />}
      <button type="button" onClick={() => cancelJob(job)}>
        Cancel
      </button>
    </div>
  );
}

function View({ route }: { route: Route }): JSX.Element {
  const [error] = useErrorBoundary();
  const Chosen = PAGES.get(route.page);
  if (error)
    return (
      <p class="error" role="alert">
        This page failed: {String(error)}
      </p>
    );
  return Chosen ? <Chosen route={route} /> : <Empty>There is no such page.</Empty>;
}

function Workbench(): JSX.Element {
  const route = useRoute();
  const [status, setStatus] = useState<Status | null>(null);
  const [offline, setOffline] = useState<Error>();
  const [failure, setFailure] = useState<Error>();
  useEffect(() => {
    return watch((next) => {
      setOffline((old) => (next instanceof Error ? (old ?? next) : undefined));
      if (!(next instanceof Error)) setStatus((old) => (JSON.stringify(old) === JSON.stringify(next) ? old : next));
    });
  }, []);
  const stamp = status?.stamp ?? "";
  const about = useCall("overview", status && {}, stamp);
  const list = useCall("topics", status && { documents: 0 }, stamp);
  // The two change together: with a new version and the old list, a page would ask for a topic that is gone.
  const shown = useRef({ about, list });
  if (about.state === list.state) shown.current = { about, list };
  const overview = shown.current.about.value as Overview | undefined;
  const { topics, levels = [] } = shown.current.list.value ?? {};
  const busy = status?.job?.running ?? false;
  const shared = useMemo((): Shared | undefined => {
    if (!overview || !topics) return undefined;
    const attempt = (action: () => Promise<unknown>): void => {
      setFailure(undefined);
      action().catch(setFailure);
    };
    const version = `${overview.info.model.version} ${overview.info.documents}`;
    const byId = new Map(topics.map((topic) => [topic.id, topic]));
    return { overview, topics, levels, byId, stamp, version, busy, attempt };
  }, [overview, topics, stamp, busy]);
  const place = route.page === "review" ? route.page : `${route.page}/${route.item}`;
  useEffect(() => {
    document.title = [place.replace("/", " ").trim(), overview?.name, "Topicsmith"].filter(Boolean).join(" · ");
  }, [place, overview]);
  useEffect(() => scrollTo(0, 0), [place]);
  const section = route.page === "topic" ? "topics" : route.page;
  const problem = offline ?? failure;
  return (
    <>
      <header class="top">
        <strong>Topicsmith</strong>
        <nav aria-label="Pages">
          {MENU.map((name) => (
            <a
              key={name}
              href={link(name.toLowerCase())}
              aria-current={name.toLowerCase() === section ? "page" : undefined}
            >
              {name}
            </a>
          ))}
        </nav>
        {overview && (
          <span class="faint about">
            {overview.name} · {counted(overview.info.documents, overview.info.profiles ? "profile" : "document")} ·
            model {overview.info.model.version}
          </span>
        )}
        <ThemeButton />
      </header>
      <main>
        <Load from={{ value: shared, error: about.error ?? list.error }}>
          {(value) => (
            <SharedContext.Provider value={value}>
              <View key={place} route={route} />
            </SharedContext.Provider>
          )}
        </Load>
      </main>
      <div class="toasts">
        {problem && (
          <div class="toast error" role="alert">
            <span>{sentence(problem.message)}</span>
            {!offline && (
              <button type="button" onClick={() => setFailure(undefined)}>
                Close
              </button>
            )}
          </div>
        )}
        {status?.job?.running && <JobBar job={status.job} />}
      </div>
    </>
  );
}

render(<Workbench />, document.getElementById("app") ?? document.body);
