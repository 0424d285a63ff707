// A card for each broad theme, with its largest topics.
import type { JSX } from "preact";
import { link } from "../../shell/route";
import { documents } from "../../shell/wording";
import { bySize, useShared } from "../../shell/workspace";
import type { Topic } from "../../types";
import { percent } from "../../ui/format";
import { useFirst } from "../../ui/layout";
import { Badges, wordsOf } from "../../ui/topics";

const SHOWN = 6;

function Theme({ theme, topics, largest }: { theme: Topic; topics: Topic[]; largest: number }): JSX.Element {
  const all = useShared().overview.info.documents;
  return (
    <section class="card theme" style={{ "--hue": theme.colour }}>
      <h2>
        <a href={link("topic", theme.id)}>{theme.name}</a> <Badges topic={theme} />
      </h2>
      <p class="faint small">
        {documents(theme.size)} · {percent(theme.size / (all || 1))}
      </p>
      <ul>
        {topics.slice(0, SHOWN).map((topic) => (
          <li key={topic.id} style={{ "--hue": topic.colour, "--part": `${(100 * topic.size) / largest}%` }}>
            <a href={link("topic", topic.id)} title={wordsOf(topic)}>
              {topic.name}
            </a>
            <span class="number" title={documents(topic.size)}>
              {topic.size.toLocaleString("en")}
            </span>
          </li>
        ))}
      </ul>
      {topics.length > SHOWN && (
        <a class="small" href={link("topics", "", { under: theme.id, level: 2 })}>
          All its {topics.length} topics
        </a>
      )}
    </section>
  );
}

export function Themes(): JSX.Element {
  const shared = useShared();
  const below = bySize(shared, 2);
  const children = Map.groupBy(below, ({ parents }) => parents[0]);
  const [themes, more] = useFirst("themes", bySize(shared, 1), 24);
  return (
    <>
      <div class="themes">
        {themes.map((theme) => (
          <Theme key={theme.id} theme={theme} topics={children.get(theme.id) ?? []} largest={below[0]?.size || 1} />
        ))}
      </div>
      {more}
    </>
  );
}
