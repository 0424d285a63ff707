// Each model as a named card.
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { change, runJob } from "../../shell/actions";
import { useDraft } from "../../shell/drafts";
import { useCall } from "../../shell/loading";
import { link } from "../../shell/route";
import { documents, say } from "../../shell/wording";
import { useShared } from "../../shell/workspace";
import type { ModelCard } from "../../types";
import { Button, Form } from "../../ui/controls";
import { counted, sentence, when } from "../../ui/format";
import { Card, Lead, Load, useFirst } from "../../ui/layout";
import { WayBack } from "./replacing";

const EDITS_SHOWN = 3;

function Renaming({
  model,
  typed,
  type,
}: {
  model: ModelCard;
  typed: string;
  type: (text: string | null) => void;
}): JSX.Element {
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => box.current?.focus(), []);
  const save = async (): Promise<void> => {
    await change("rename", { model: model.version, name: typed });
    type(null);
  };
  return (
    <Form onSubmit={save}>
      <input
        ref={box}
        class="grow"
        aria-label="The model's name"
        maxLength={60}
        value={typed}
        onInput={({ currentTarget }) => type(currentTarget.value)}
      />
      <Button writes>Save</Button>
      <Button action={() => type(null)}>Cancel</Button>
    </Form>
  );
}

function Model({ model }: { model: ModelCard }): JSX.Element {
  const { overview } = useShared();
  const quality = useCall("review", { of: model.version }, String(overview.info.documents));
  const [typed, type] = useDraft<string | null>(`model name ${model.version}`, null);
  const [trained, ...edits] = model.done;
  return (
    <Card title={model.name} tools={model.current && <span class="badge good">in use</span>}>
      <p>
        {counted(model.topics.at(-1) ?? 0, "topic")}, such as {model.largest.join(" · ")}
      </p>
      <p class="quality">{quality.value ? say(sentence(quality.value.quality)) : !quality.error && "Measuring…"}</p>
      <ul class="faint small done">
        <li>{say(trained ?? "")}</li>
        {edits.length > EDITS_SHOWN && <li>{counted(edits.length - EDITS_SHOWN, "earlier edit")}</li>}
        {edits.slice(-EDITS_SHOWN).map((edit, index) => (
          <li key={index}>{say(edit)}</li>
        ))}
      </ul>
      <p class="faint small">{when(model.time)}</p>
      {typed === null ? (
        <div class="row">
          {!model.current && (
            <>
              <Button writes action={() => runJob("use", { model: model.version })}>
                Use this model
              </Button>
              <a class="button" href={link("models", "compare", { first: model.version })}>
                Compare
              </a>
            </>
          )}
          <Button action={() => type(model.is_named ? model.name : "")}>Rename</Button>
        </div>
      ) : (
        <Renaming model={model} typed={typed} type={type} />
      )}
    </Card>
  );
}

export function Cards(): JSX.Element {
  const { stamp, overview } = useShared();
  const list = useCall("models", {}, stamp);
  const models = list.value?.models.toSorted((a, b) => Number(b.current) - Number(a.current)) ?? [];
  const [shown, more] = useFirst("models", models, 6);
  const others = models.length - 1;
  return (
    <>
      <Lead
        title="Models"
        next={
          <a class="button primary" href={link("models", "train")}>
            Train a new model
          </a>
        }
      >
        A model is one way to divide the {documents(overview.info.documents)} into topics.{" "}
        {models[0] && `Every page now shows “${models[0].name}”.`}{" "}
        {others > 0 && `You can go back to ${counted(others, "other")} at any time.`}
      </Lead>
      <WayBack />
      <Load from={list}>
        {() => (
          <div class="grid models">
            {shown.map((model) => (
              <Model key={model.version} model={model} />
            ))}
          </div>
        )}
      </Load>
      {more}
    </>
  );
}
