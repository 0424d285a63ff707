import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { change } from "../../shell/actions";
import { Refusal } from "../../shell/api";
import { useCall, useLast } from "../../shell/loading";
import { link, type Route } from "../../shell/route";
import { isOfPurchases, say } from "../../shell/wording";
import { levelOf, useShared } from "../../shell/workspace";
import type { DocumentView } from "../../types";
import { Button } from "../../ui/controls";
import { percent } from "../../ui/format";
import { Lead, Load } from "../../ui/layout";
import { lighter } from "../../ui/lit";
import { TopicLink } from "../../ui/topics";
import { About, Mixture, Similar } from "./beside";
import { TopicChooser } from "./correcting";
import { TopicOrNone } from "./corrections";
import { Missing } from "./removing";
import { Spending } from "./spending";
import { DocumentText, partOf } from "./text";
import "./document.css";

function Conclusion({ view }: { view: DocumentView }): JSX.Element {
  const all = useCall("corrections", view.corrected ? {} : null, useShared().stamp).value?.corrections;
  const own = all?.find(({ id }) => id === view.id);
  if (view.corrected)
    return (
      <>
        You put it in <TopicOrNone id={view.topic} />
        {own &&
          (own.topic === own.model_topic ? (
            ", and the model agrees"
          ) : (
            <>
              ; the model has it in <TopicOrNone id={own.model_topic} />
            </>
          ))}
        . <a href={link("corrections")}>All your corrections</a>
      </>
    );
  if (!view.topic)
    return (
      <>
        {view.topics.length === 0 ? "No topic fits it." : "It has no main topic, since several weigh about the same."}
      </>
    );
  const weight = view.topics.find(({ id }) => id === view.topic)?.weight;
  return (
    <>
      Its main topic is <TopicLink id={view.topic} />
      {weight !== undefined && `, with a share of ${percent(weight)}`}.
      {isOfPurchases.value && view.fields.thin === true && " That rests on few purchases."}
    </>
  );
}

function Details({ view, route }: { view: DocumentView; route: Route }): JSX.Element {
  const [isChoosing, setChoosing] = useState(false);
  const name = view.title || `${say("Document")} ${view.id}`;
  const title = (
    <>
      {view.title ? lighter(route.query.getAll("lit"), { anyCase: true })(name) : name}{" "}
      {view.corrected && <span class="badge">corrected by you</span>}
    </>
  );
  const next = (
    <>
      <a class="button" href={link("map", "", { doc: view.id })}>
        See it on the map
      </a>
      {view.corrected && (
        <Button writes action={() => change("unassign", { documents: [view.id] })}>
          Take back the correction
        </Button>
      )}
      <Button class="primary" writes action={() => setChoosing(true)}>
        Correct its topic
      </Button>
    </>
  );
  return (
    <>
      <Lead title={title} next={next}>
        <Conclusion view={view} />
      </Lead>
      <div class="columns wide">
        {isOfPurchases.value ? <Spending view={view} route={route} /> : <DocumentText view={view} route={route} />}
        <div>
          <Mixture view={view} route={route} />
          <Similar id={view.id} />
          <About view={view} />
        </div>
      </div>
      {isChoosing && <TopicChooser id={view.id} name={name} onClose={() => setChoosing(false)} />}
    </>
  );
}

export function DocumentPage({ route }: { route: Route }): JSX.Element {
  const shared = useShared();
  const part = shared.overview.info.profiles ? {} : partOf(route);
  const found = useLast(useCall("document", { id: route.item, level: levelOf(shared, route), ...part }, shared.stamp));
  if (found.error instanceof Refusal && found.error.marked.startsWith("no document has the id"))
    return <Missing id={route.item} />;
  return <Load from={found}>{(view) => <Details view={view} route={route} />}</Load>;
}
