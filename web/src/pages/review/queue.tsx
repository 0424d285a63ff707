// The topics to go through. It is one stop for Tab, since the arrows move in it.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { link } from "../../shell/route";
import type { Topic } from "../../types";
import { Badges, Swatch } from "../../ui/topics";

export function Queue({ topics, current }: { topics: Topic[]; current: Topic }): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [holder, row] = [list.current, list.current?.querySelector<HTMLElement>("[aria-current]")];
    if (!holder || !row) return;
    // scrollIntoView would move the page as well.
    const least = row.offsetTop + 3 * row.offsetHeight - holder.clientHeight;
    holder.scrollTop = Math.min(row.offsetTop, Math.max(holder.scrollTop, least));
    if (holder.contains(document.activeElement)) row.focus({ preventScroll: true });
  }, [current.id]);
  return (
    <nav class="card queue" aria-label="Topics to review">
      <p class="faint small">
        The weakest first. <kbd>↓</kbd> <kbd>↑</kbd> move.
      </p>
      <div ref={list}>
        {topics.map((topic) => (
          <a
            key={topic.id}
            href={link("review", topic.id)}
            tabIndex={topic === current ? 0 : -1}
            aria-current={topic === current ? "true" : undefined}
          >
            <span>
              <Swatch colour={topic.colour} />
              {topic.name}
            </span>
            <Badges topic={topic} />
          </a>
        ))}
      </div>
    </nav>
  );
}
