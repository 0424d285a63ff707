// The first page: what the documents are about.
import type { JSX } from "preact";
import { usePlace } from "../../shell/places";
import { link, type Route, relink } from "../../shell/route";
import { documents } from "../../shell/wording";
import { bySize, finestLevel, type Shared, useShared } from "../../shell/workspace";
import { counted, listed, percent } from "../../ui/format";
import { Lead, Tabs } from "../../ui/layout";
import { verdictOn } from "../../ui/topics";
import { TopicList } from "./list";
import { Themes } from "./themes";
import "./topics.css";

function conclusion(shared: Shared): string {
  const all = shared.overview.info.documents;
  const [broad, fine] = [bySize(shared, 1), bySize(shared, finestLevel(shared))];
  const topics = counted(fine.length, "topic");
  if (all === 0) return `The model has ${topics}, and nothing to sort into them yet.`;
  const themes = finestLevel(shared) > 1 ? `, under ${counted(broad.length, "broad theme")}` : "";
  const largest = broad.slice(0, 3).map(({ name, size }) => `“${name}” (${percent(size / all)})`);
  const verb = largest.length === 1 ? "is" : "are";
  return `${documents(all)} ${all === 1 ? "falls" : "fall"} into ${topics}${themes}. The largest ${verb} ${listed(largest)}.`;
}

function NextStep(): JSX.Element {
  const shared = useShared();
  const left = bySize(shared, finestLevel(shared)).filter((topic) => verdictOn(topic) === "none");
  const [text, page] =
    shared.overview.info.documents === 0
      ? ["Add files", "data"]
      : left.length > 0
        ? ["Review the topics", "review"]
        : ["Get the results", "results"];
  return (
    <a class="button primary" href={link(page)}>
      {text}
    </a>
  );
}

export function TopicsPage({ route }: { route: Route }): JSX.Element {
  const shared = useShared();
  const [typed, setTyped] = usePlace("find", "");
  const hasThemes = finestLevel(shared) > 1;
  const isList = !hasThemes || ["level", "under", "sort"].some((key) => route.query.has(key));
  return (
    <>
      <Lead title="Topics" next={<NextStep />}>
        {conclusion(shared)}
      </Lead>
      <div class="heading">
        {hasThemes && (
          <Tabs
            label="Arrangement"
            current={Number(isList)}
            tabs={[
              ["By theme", link("topics")],
              ["As a list", relink(route, { sort: route.query.get("sort") ?? "size", under: undefined })],
            ]}
          />
        )}
        <input
          type="search"
          placeholder="Find a topic"
          aria-label="Find a topic"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </div>
      {isList || typed.trim() ? <TopicList route={route} typed={typed} /> : <Themes />}
    </>
  );
}
