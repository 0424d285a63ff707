import "./ui/style.css";
import { type JSX, render } from "preact";
import { useErrorBoundary, useLayoutEffect } from "preact/hooks";
import { AssessPage } from "./pages/assess/page";
import { DataPage } from "./pages/data/page";
import { CorrectionsPage } from "./pages/document/corrections";
import { DocumentPage } from "./pages/document/page";
import { MapPage } from "./pages/map/page";
import { ModelsPage } from "./pages/models/page";
import { ResultPage } from "./pages/result/page";
import { ResultsPage } from "./pages/results/page";
import { ReviewPage } from "./pages/review/page";
import { SearchPage } from "./pages/search/page";
import { ignoreStrayDrops } from "./pages/start/dropping";
import { StartPage } from "./pages/start/page";
import { TopicPage } from "./pages/topic/page";
import { TopicsPage } from "./pages/topics/page";
import { announceJobs } from "./shell/actions";
import { hasDrafts, loadDrafts } from "./shell/drafts";
import { Frame } from "./shell/frame";
import { keepFocus } from "./shell/keyboard";
import { actOnce } from "./shell/once";
import { followPlaces } from "./shell/places";
import { link, type Route, route } from "./shell/route";
import { followStatus, status } from "./shell/status";
import { isOfPurchases } from "./shell/wording";
import { SharedContext, useWorkspace } from "./shell/workspace";
import { Empty, Load } from "./ui/layout";

const PAGES = new Map<string, (props: { route: Route }) => JSX.Element>([
  ["topics", TopicsPage],
  ["topic", TopicPage],
  ["map", MapPage],
  ["document", DocumentPage],
  ["corrections", CorrectionsPage],
  ["search", SearchPage],
  ["review", ReviewPage],
  ["results", ResultsPage],
  ["data", DataPage],
  ["models", ModelsPage],
  ["result", ResultPage],
  ["assess", AssessPage],
]);

function View({ shown }: { shown: Route }): JSX.Element {
  const [error] = useErrorBoundary();
  const Page = PAGES.get(shown.page);
  if (error)
    return (
      <p class="error" role="alert">
        This page failed: {String(error)}
      </p>
    );
  if (Page) return <Page route={shown} />;
  return (
    <Empty>
      There is no such page. <a href={link("topics")}>See the topics</a>.
    </Empty>
  );
}

function OpenWorkspace({ stamp }: { stamp: string }): JSX.Element {
  const shared = useWorkspace(stamp);
  const overview = shared.value?.overview;
  useLayoutEffect(() => {
    if (overview) isOfPurchases.value = Boolean(overview.info.profiles);
  }, [overview]);
  const shown = route.value;
  // Review stays one view while it moves through the topics.
  const view = shown.page === "review" ? shown.page : `${shown.page}/${shown.item}`;
  return (
    <Frame overview={overview}>
      <Load from={shared}>
        {(value) => (
          <SharedContext.Provider value={value}>
            <View key={view} shown={shown} />
          </SharedContext.Provider>
        )}
      </Load>
    </Frame>
  );
}

function Workbench(): JSX.Element {
  const now = status.value;
  if (!now || !hasDrafts()) return <Frame>{null}</Frame>;
  if (now.ready === false)
    return (
      <Frame>
        <StartPage />
      </Frame>
    );
  return <OpenWorkspace stamp={now.stamp} />;
}

actOnce();
keepFocus();
ignoreStrayDrops();
followPlaces();
announceJobs();
void followStatus();
void loadDrafts();
render(<Workbench />, document.getElementById("app") ?? document.body);
