import type { JSX } from "preact";
import { link } from "../../shell/route";
import type { EditedTopic, EditReport } from "../../types";
import { percent, sentence } from "../../ui/format";
import { Card } from "../../ui/layout";
import { Seen } from "../../ui/topics";

export function Changes({ report, onClose }: { report: EditReport; onClose: () => void }): JSX.Element {
  const group = (title: string, topics: EditedTopic[], isOpen: boolean): JSX.Element | false =>
    topics.length > 0 && (
      <details open={isOpen} class={title.toLowerCase()}>
        <summary>
          {title} {topics.length}
        </summary>
        <ul class="list">
          {topics.map((topic) => (
            <li key={topic.id}>
              <span>
                {title === "Lost" ? (
                  <>
                    <span class="id">{topic.id}</span> {topic.name}
                  </>
                ) : (
                  <a href={link("review", topic.id)}>
                    <span class="id">{topic.id}</span> {topic.name}
                  </a>
                )}{" "}
                <Seen mark={topic.seen} /> <span class="faint after">{topic.words.join(", ")}</span>
              </span>
              {topic.distance !== null && <span class="number faint">by {percent(topic.distance)}</span>}
            </li>
          ))}
        </ul>
      </details>
    );
  return (
    <Card
      title={`What changed: model ${report.version}`}
      tools={
        <button type="button" onClick={onClose}>
          Close
        </button>
      }
    >
      {report.notes.map((note) => (
        <p key={note} class="note">
          {sentence(note)}
        </p>
      ))}
      {group("Found", report.found, true)}
      {group("Lost", report.lost, true)}
      {group("Changed", report.changed, report.changed.length < 4)}
      {group("Kept", report.kept, report.kept.length < 4)}
    </Card>
  );
}
