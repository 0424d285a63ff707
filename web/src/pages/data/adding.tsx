import type { JSX } from "preact";
import { notify } from "../../shell/notices";
import { useIsHere } from "../../shell/places";
import { go, link } from "../../shell/route";
import { isOfPurchases } from "../../shell/wording";
import { Button } from "../../ui/controls";
import { counted } from "../../ui/format";
import { Lead, Load } from "../../ui/layout";
import { Files } from "../start/files";
import { useIntake } from "../start/preview";
import { Reading, whatWasRead } from "../start/reading";
import { importInWords } from "./holdings";

export function Adding(): JSX.Element {
  const intake = useIntake("import");
  const { uploads, preview, problem } = intake;
  const isHere = useIsHere();
  const add = async (): Promise<void> => {
    const info = await intake.run();
    if (!info?.imported || !isHere()) return;
    const { imported, notes } = info;
    if (notes.length > 0 || imported.replaced > 0)
      notify({
        text: importInWords(imported),
        link: notes.length > 0 ? [`See ${counted(notes.length, "note")}`, link("data")] : undefined,
      });
    go(link("data", "new"));
  };
  const next = Boolean(uploads.value?.files) && (
    <Button class="primary" isOff={!intake.isReady} action={add}>
      Add them
    </Button>
  );
  return (
    <>
      <Lead title={isOfPurchases.value ? "Add purchases" : "Add documents"} next={next}>
        {preview
          ? whatWasRead(preview)
          : "They are read as the first ones were, and the topics keep their names. You then see what is new in them."}
      </Lead>
      <Load from={uploads}>{(value) => <Files uploads={value} />}</Load>
      {(preview || problem) && <Reading intake={intake} />}
    </>
  );
}
