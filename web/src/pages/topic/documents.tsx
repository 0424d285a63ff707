// All the documents of a topic, or of the workspace, a page at a time.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useCall, useLast } from "../../shell/loading";
import { saveAndTell } from "../../shell/notices";
import { isReturn, usePlace } from "../../shell/places";
import { go, link, type Route, relink, replace } from "../../shell/route";
import { documents, say } from "../../shell/wording";
import { useShared } from "../../shell/workspace";
import type { Arguments, ListedDocument } from "../../types";
import { filtersOf } from "../../ui/conditions";
import { Button } from "../../ui/controls";
import { Filters } from "../../ui/filters";
import { percent } from "../../ui/format";
import { Card, Empty, Load } from "../../ui/layout";
import { TopicLink } from "../../ui/topics";
import { type Move, Moved, TopicChooser } from "../document/correcting";
import "./topic.css";

const PAGE = 20;

type Order = NonNullable<Arguments["list_documents"]["order"]>;

function ordersOf(hasTopic: boolean, isDated: boolean): [Order, string][] {
  const orders: [Order, string, boolean][] = [
    ["typical", "Most typical first", hasTopic],
    ["stored", "As they were added", !hasTopic],
    ["doubtful", "Least sure first", true],
    ["newest", "Newest first", isDated],
    ["oldest", "Oldest first", isDated],
  ];
  return orders.filter(([, , applies]) => applies).map(([order, name]) => [order, name]);
}

function Row({
  listed,
  within,
  children,
}: {
  listed: ListedDocument;
  within?: string;
  children: ComponentChildren;
}): JSX.Element {
  const { id, title, excerpt, date, topic, weight, corrected } = listed;
  return (
    <li>
      <div>
        <a href={link("document", id)}>{title || excerpt || id}</a>
        {title && <p class="excerpt">{excerpt}</p>}
        <p class="faint small facts">
          {!title && excerpt && (
            <span>
              {say("Document")} {id}
            </span>
          )}
          {date && <span>{date}</span>}
          {topic && topic !== within && <TopicLink id={topic} />}
          {corrected && <span class="badge">corrected by you</span>}
          {!corrected && <span>{topic ? `${percent(weight)} in this topic` : "No main topic"}</span>}
        </p>
      </div>
      {children}
    </li>
  );
}

function Pager({ route, page, total }: { route: Route; page: number; total: number }): JSX.Element | null {
  const last = Math.ceil(total / PAGE);
  if (last <= 1) return null;
  const step = (text: string, to: number): JSX.Element => (
    <Button isOff={to === page || to < 1 || to > last} action={() => go(relink(route, { page: to === 1 ? "" : to }))}>
      {text}
    </Button>
  );
  return (
    <nav class="row pager" aria-label="Pages of the list">
      {step("Previous", page - 1)}
      {step("Next", page + 1)}
      <span class="faint">
        {[(page - 1) * PAGE + 1, Math.min(page * PAGE, total)].map((each) => each.toLocaleString("en")).join("–")} of{" "}
        {total.toLocaleString("en")}
      </span>
    </nav>
  );
}

export function DocumentList({ route, within }: { route: Route; within?: string }): JSX.Element {
  const { overview, stamp } = useShared();
  const orders = ordersOf(within !== undefined, overview.dated);
  const [order] = orders.find(([each]) => each === route.query.get("order")) ?? orders[0] ?? [];
  const page = Math.max(1, Math.min(1e7, Math.floor(Number(route.query.get("page")) || 1)));
  const { where } = filtersOf(route);
  const found = useLast(useCall("list_documents", { within, where, order, skip: (page - 1) * PAGE, k: PAGE }, stamp));
  const total = found.value?.total;
  const [chosen, setChosen] = useState<ListedDocument | null>(null);
  const [move, setMove] = usePlace<Move | null>("last move", null);

  const top = useRef<HTMLDivElement>(null);
  const shownPage = useRef(page);
  useEffect(() => {
    if (shownPage.current !== page && !isReturn() && (top.current?.getBoundingClientRect().top ?? 0) < 0)
      top.current?.scrollIntoView();
    shownPage.current = page;
  }, [page]);
  useEffect(() => {
    const last = Math.max(1, Math.ceil((total ?? 0) / PAGE));
    if (total !== undefined && !found.isOld && page > last) replace(relink(route, { page: last }));
  }, [total, page, found.isOld]);

  const save = (ending: "xlsx" | "csv") => () =>
    saveAndTell("label", `${overview.name}-${within ?? "topics"}.${ending}`, {
      where: within ? [...where, `@topic=${within}`] : where,
    });
  const tools = (
    <span class="faint">
      Download them all:
      <Button class="quiet" isOff={!total} action={save("xlsx")}>
        Excel
      </Button>
      <Button class="quiet" isOff={!total} action={save("csv")}>
        CSV
      </Button>
    </span>
  );
  const title = total === undefined ? say("Documents") : `${documents(total)}${where.length > 0 ? ", filtered" : ""}`;
  return (
    <div ref={top} class="document-list">
      <Card title={title} tools={tools}>
        <Filters route={route} within={within ? [within] : []} resets={{ page: "" }}>
          <select
            aria-label="Order"
            value={order}
            onChange={(event) => go(relink(route, { order: event.currentTarget.value, page: "" }))}
          >
            {orders.map(([each, name]) => (
              <option key={each} value={each}>
                {name}
              </option>
            ))}
          </select>
        </Filters>
        <Load from={found}>
          {(listing) => (
            <>
              {listing.total === 0 && (
                <Empty>{say(where.length > 0 ? "No document passes these filters." : "No document is here.")}</Empty>
              )}
              <ul aria-busy={found.isOld}>
                {listing.documents.map((listed) => (
                  <Row key={listed.id} listed={listed} within={within}>
                    <Button class="quiet" writes title="Correct its topic" action={() => setChosen(listed)}>
                      Move
                    </Button>
                  </Row>
                ))}
              </ul>
              <Pager route={route} page={page} total={listing.total} />
            </>
          )}
        </Load>
        {move && <Moved move={move} onClose={() => setMove(null)} />}
      </Card>
      {chosen && (
        <TopicChooser
          id={chosen.id}
          name={chosen.title || chosen.excerpt}
          onMove={setMove}
          onClose={() => setChosen(null)}
        />
      )}
    </div>
  );
}
