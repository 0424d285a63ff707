import type { JSX } from "preact";
import { runJob } from "../../shell/actions";
import { useDraft } from "../../shell/drafts";
import { notify } from "../../shell/notices";
import { link } from "../../shell/route";
import { documents } from "../../shell/wording";
import type { NewGroup } from "../../types";
import { Button, Form } from "../../ui/controls";
import { DocumentChips } from "../../ui/document_chips";
import { Card, Fold } from "../../ui/layout";
import { TopicLink } from "../../ui/topics";

export function NewSubject({
  group,
  since,
  isFirst,
}: {
  group: NewGroup;
  since?: string;
  isFirst: boolean;
}): JSX.Element {
  const [name, setName] = useDraft(`new subject ${group.id}`, "");
  const adopt = async (): Promise<void> => {
    const topic = (await runJob("adopt", { group_ids: group.id, since, name: name.trim() || null }))?.topics[0];
    if (!topic) return;
    setName(null);
    notify({
      text: `“${topic.name}” is now a topic of ${documents(topic.size)}.`,
      link: ["See it", link("topic", topic.id)],
    });
  };
  return (
    <Card title={`New: ${group.name}`} tools={!group.is_sure && <span class="badge">may be chance</span>}>
      <p>
        {documents(group.documents.length)}, like each other and unlike the earlier ones.{" "}
        {group.topic && (
          <>
            For now most are in <TopicLink id={group.topic} />.
          </>
        )}
      </p>
      <ul class="examples">
        {group.examples.map(({ id, title }) => (
          <li key={id}>
            <a href={link("document", id)}>{title || id}</a>
          </li>
        ))}
      </ul>
      <Fold title="All of them" name={group.id}>
        <DocumentChips name={`group ${group.id}`} ids={group.documents} step={40} />
      </Fold>
      <Form onSubmit={adopt}>
        <input
          class="grow"
          aria-label="The topic's name"
          placeholder={group.name}
          value={name}
          onInput={(event) => setName(event.currentTarget.value || null)}
        />
        <Button class={isFirst ? "primary" : undefined} writes>
          Make it a topic
        </Button>
      </Form>
    </Card>
  );
}
