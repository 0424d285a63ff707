// A paragraph for a paper, and the settings that repeat the run.
import type { JSX } from "preact";
import { useCall } from "../../shell/loading";
import { notify } from "../../shell/notices";
import { useShared } from "../../shell/workspace";
import { Button } from "../../ui/controls";
import { download } from "../../ui/download";
import { Card, Fold, Lead, Load } from "../../ui/layout";

export function Method(): JSX.Element {
  const { overview, stamp } = useShared();
  const info = useCall("info", { methods: true }, stamp);
  const methods = info.value?.methods;
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText([methods?.text, ...(methods?.references ?? [])].join("\n\n"));
    notify({ text: "Copied, with the works to cite." });
  };
  const saveSettings = (): void => download(`${overview.name}-settings.toml`, new Blob([methods?.settings ?? ""]));
  return (
    <>
      <Lead
        title="Method"
        next={
          <Button class="primary" isOff={!methods} action={copy}>
            Copy the paragraph
          </Button>
        }
      >
        How these topics were found and what you changed, ready for a paper.
      </Lead>
      <Load from={info}>
        {() => (
          <Card title="For a paper">
            <p class="text prose">{methods?.text}</p>
            <Fold title="Works to cite">
              <ul class="prose">
                {methods?.references.map((each) => (
                  <li key={each}>{each}</li>
                ))}
              </ul>
            </Fold>
            <Button action={saveSettings}>Download the settings</Button>
          </Card>
        )}
      </Load>
    </>
  );
}
