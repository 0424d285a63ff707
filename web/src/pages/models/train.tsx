// Training a new model.
import type { JSX } from "preact";
import { useDraft } from "../../shell/drafts";
import { link } from "../../shell/route";
import { isOfPurchases, say } from "../../shell/wording";
import { useShared } from "../../shell/workspace";
import { Button, Form } from "../../ui/controls";
import { counted } from "../../ui/format";
import { Fold, Lead } from "../../ui/layout";
import { useTraining, WhatHappens } from "./replacing";

const BLANK = { fine: "", broad: "", stopWords: "", seeds: "", seed: "" };

function pieces(text: string, separator: RegExp): string[] | undefined {
  const found = text.split(separator).flatMap((piece) => piece.trim() || []);
  return found.length > 0 ? found : undefined;
}

export function Train(): JSX.Element {
  const { info } = useShared().overview;
  const [typed, setTyped] = useDraft("training", BLANK);
  const train = useTraining();
  const field = (
    key: keyof typeof BLANK,
  ): { value: string; onInput: (event: { currentTarget: { value: string } }) => void } => ({
    value: typed[key],
    onInput: ({ currentTarget }) => setTyped({ ...typed, [key]: currentTarget.value }),
  });
  const submit = async (): Promise<void> => {
    const isTrained = await train("train", {
      topics: typed.fine ? [typed.broad, typed.fine].filter(Boolean).map(Number) : undefined,
      leave_out: pieces(typed.stopWords, /[,;\n]/),
      seed_words: pieces(typed.seeds, /\n/),
      seed: typed.seed ? Number(typed.seed) : undefined,
    });
    if (isTrained) setTyped(null);
  };
  return (
    <>
      <Lead title="Train a new model">
        The current one has {counted(info.model.levels.at(-1)?.topics ?? 0, "topic")}. Not sure how many to ask for?{" "}
        <a href={link("models", "count")}>Get advice</a>.
      </Lead>
      <Form kind="card training" onSubmit={submit}>
        <div class="row">
          <label>
            Topics
            <input type="number" min={1} required={typed.broad !== ""} placeholder="automatic" {...field("fine")} />
          </label>
          <label>
            Broad topics above them
            <input
              type="number"
              min={1}
              max={typed.fine ? Number(typed.fine) - 1 : undefined}
              placeholder={typed.fine ? "none" : "automatic"}
              {...field("broad")}
            />
          </label>
        </div>
        {info.language !== null && !isOfPurchases.value && (
          <label>
            Words to leave out
            <textarea rows={2} placeholder="regards, said, New York" {...field("stopWords")} />
            <span class="faint small">
              Divide them by commas. They stay out of later models too, in all their forms.
            </span>
          </label>
        )}
        <Fold title="More settings" isOpen={Boolean(typed.seeds || typed.seed)}>
          <label>
            {say("Topics to look for: on each line a name, a colon and some words")}
            <textarea
              rows={2}
              placeholder={isOfPurchases.value ? "travel: hotels, flights" : "space: orbit, launch"}
              {...field("seeds")}
            />
          </label>
          <label>
            Random start: another number gives other topics
            <input type="number" min={0} placeholder="1" {...field("seed")} />
          </label>
        </Fold>
        <div class="faint">
          <WhatHappens />
        </div>
        <div class="row">
          <Button class="primary" writes>
            Train and replace
          </Button>
        </div>
      </Form>
    </>
  );
}
