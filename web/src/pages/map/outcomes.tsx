// What can be made of the lit documents: a table, or a topic.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { runJob } from "../../shell/actions";
import { saveFile } from "../../shell/api";
import { useDraft } from "../../shell/drafts";
import { notify } from "../../shell/notices";
import { go, link, route } from "../../shell/route";
import { documents, say } from "../../shell/wording";
import { useShared } from "../../shell/workspace";
import { Button, Confirm } from "../../ui/controls";
import { sentence } from "../../ui/format";
import type { Atlas } from "./atlas";
import { conditionOf } from "./selection";

export function Outcomes({ atlas, points }: { atlas: Atlas; points: Uint32Array }): JSX.Element {
  const { overview } = useShared();
  const [isAsking, setAsking] = useState(false);
  const [name, setName] = useDraft("map topic name", "");
  const download = async (): Promise<void> => {
    const notes = await saveFile("label", `${overview.name}-selection.csv`, { where: [conditionOf(atlas, points)] });
    for (const note of notes) notify({ text: sentence(note) });
  };
  const makeTopic = async (): Promise<void> => {
    const left = route.peek();
    const report = await runJob("adopt", { where: [conditionOf(atlas, points)], name: name.trim() || undefined });
    const made = report?.topics[0];
    if (!made) return;
    setName(null);
    if (route.peek().page !== "map") return; // the job's own notice tells of it
    notify({
      text: `“${made.name}” is a topic of ${documents(made.size)}, with ${made.held.toLocaleString("en")} of the ${points.length.toLocaleString("en")} that you chose.`,
      link: ["Undo it in History", link("models", "history")],
    });
    if (route.peek() === left) go(link("map", "", { topic: made.id }));
  };
  return (
    <>
      <Button class="primary" action={download}>
        Download as a table
      </Button>
      <Button writes action={() => setAsking(true)}>
        Make a topic…
      </Button>
      {isAsking && (
        <Confirm
          title={`Make a topic of ${documents(points.length)}`}
          yes="Make the topic"
          action={makeTopic}
          onClose={() => setAsking(false)}
        >
          <p>
            {say(
              "The model learns a new topic from their words. Like documents may join it, and unlike ones stay where they are. History can undo it.",
            )}
          </p>
          <label class="stack">
            Its name, if you have one
            <input value={name} onInput={({ currentTarget }) => setName(currentTarget.value)} />
          </label>
        </Confirm>
      )}
    </>
  );
}
