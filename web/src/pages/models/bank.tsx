// The good topics of many models.
import type { JSX } from "preact";
import { runJob } from "../../shell/actions";
import { useCall } from "../../shell/loading";
import { useShared } from "../../shell/workspace";
import { Button } from "../../ui/controls";
import { counted } from "../../ui/format";
import { Card, Lead, Load, useFirst } from "../../ui/layout";
import { ReplaceButton, useTraining } from "./replacing";

export function Bank(): JSX.Element {
  const { stamp, overview } = useShared();
  const bank = useCall("bank", overview.has_bank ? {} : null, stamp);
  const topics = bank.value?.topics.toSorted((a, b) => b.recurred - a.recurred) ?? [];
  const [shown, more] = useFirst("bank", topics, 50);
  const train = useTraining();
  const isEmpty = topics.length === 0;
  return (
    <>
      <Lead
        title="Topic bank"
        next={
          <>
            <Button class={isEmpty ? "primary" : ""} writes action={() => runJob("bank_grow")}>
              {isEmpty ? "Fill the bank" : "Add more"}
            </Button>
            {!isEmpty && <ReplaceButton action={() => train("bank_use", {})}>Start a model from it</ReplaceButton>}
          </>
        }
      >
        {bank.value && !isEmpty
          ? `It holds ${counted(topics.length, "good topic")} from ${counted(bank.value.models, "model")}. A model that starts from them replaces the current one, which is kept.`
          : "The bank trains up to 50 models and collects their good, distinct topics. The current model stays as it is."}
      </Lead>
      {overview.has_bank && (
        <Load from={bank}>
          {() =>
            !isEmpty && (
              <Card title="Those found most often first">
                <ul class="fates">
                  {shown.map(({ id, name, words, recurred, models }) => (
                    <li key={id}>
                      <span>
                        {name}{" "}
                        <span class="faint small">
                          in {recurred} of {counted(models, "model")}
                        </span>
                      </span>
                      <span class="faint small">{words.join(", ")}</span>
                    </li>
                  ))}
                </ul>
                {more}
              </Card>
            )
          }
        </Load>
      )}
    </>
  );
}
