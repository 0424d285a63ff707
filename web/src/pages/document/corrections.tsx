import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { change } from "../../shell/actions";
import { useCall } from "../../shell/loading";
import { notify } from "../../shell/notices";
import { link } from "../../shell/route";
import { documents, say } from "../../shell/wording";
import { useShared } from "../../shell/workspace";
import type { CorrectedDocument } from "../../types";
import { Button, Confirm } from "../../ui/controls";
import { downloadCsv } from "../../ui/download";
import { counted } from "../../ui/format";
import { Card, Lead, Load, useFirst } from "../../ui/layout";
import { TopicLink } from "../../ui/topics";
import "./document.css";

export function TopicOrNone({ id }: { id: string | null }): JSX.Element {
  return id ? <TopicLink id={id} /> : <>no topic</>;
}

function Correction({ correction }: { correction: CorrectedDocument }): JSX.Element {
  const { id, title, topic, model_topic, state } = correction;
  return (
    <li>
      <div>
        {state === "document_gone" ? id : <a href={link("document", id)}>{title || id}</a>}
        <p class="faint small">
          {state === "document_gone" && say("The document was removed, so this does not apply.")}
          {state === "topic_gone" && "The topic that you chose is no longer in the model, so this does not apply."}
          {state === "applies" && (
            <>
              You chose <TopicOrNone id={topic} />;{" "}
              {topic === model_topic ? (
                "the model agrees"
              ) : (
                <>
                  the model has <TopicOrNone id={model_topic} />
                </>
              )}
              .
            </>
          )}
        </p>
      </div>
      <Button writes action={() => change("unassign", { documents: [id] })}>
        Take back
      </Button>
    </li>
  );
}

function Corrections({ all }: { all: CorrectedDocument[] }): JSX.Element {
  const [shown, more] = useFirst("corrections", all.toReversed(), 50);
  const [isAsking, setAsking] = useState(false);
  const applied = all.filter(({ state }) => state === "applies").length;
  const clear = async (): Promise<void> => {
    await change("unassign", { all: true });
    notify({ text: "The corrections were taken back.", link: ["Undo it in History", link("models", "history")] });
  };
  const save = (): void =>
    downloadCsv("corrections.csv", [["id", "topic"], ...all.map(({ id, topic }) => [id, topic ?? "none"])]);
  const tools = (
    <>
      <Button class="quiet" action={save}>
        Download as CSV
      </Button>
      <Button class="quiet" writes action={() => setAsking(true)}>
        Take back all
      </Button>
    </>
  );
  const next = (
    <a class="button primary" href={link(applied > 0 ? "review" : "topics")}>
      {applied > 0 ? "Improve the topics in Review" : "See the topics"}
    </a>
  );
  return (
    <>
      <Lead title="Your corrections" next={next}>
        {applied === 0
          ? say(
              "No correction applies. Where a document is in the wrong topic, move it from that topic's list or from its own page.",
            )
          : `You have corrected the topic of ${documents(applied)}. That already counts in every size, search and download, and Improve moves others like them.`}
      </Lead>
      {all.length > 0 && (
        <Card title={counted(all.length, "correction")} tools={tools}>
          <ul class="corrections">
            {shown.map((correction) => (
              <Correction key={correction.id} correction={correction} />
            ))}
          </ul>
          {more}
        </Card>
      )}
      {isAsking && (
        <Confirm
          title="Take back all corrections?"
          yes="Take them back"
          action={clear}
          onClose={() => setAsking(false)}
        >
          <p>The model's own topics will show again. History can bring your corrections back.</p>
        </Confirm>
      )}
    </>
  );
}

export function CorrectionsPage(): JSX.Element {
  const found = useCall("corrections", {}, useShared().stamp);
  return <Load from={found}>{({ corrections }) => <Corrections all={corrections} />}</Load>;
}
