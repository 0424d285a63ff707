import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { percent, sentence } from "./format";
import { link, type Route, relink } from "./route";
import { finestLevel, type Loading, range, type Shared, useShared } from "./state";
import type { MarkSummary, Topic } from "./types";

export function Empty({ children }: { children: ComponentChildren }): JSX.Element {
  return <p class="empty">{children}</p>;
}

export function Load<T>({
  from,
  children,
}: {
  from: Loading<T>;
  children: (value: T) => ComponentChildren;
}): ComponentChildren {
  if (from.error)
    return (
      <p class="error" role="alert">
        {sentence(from.error.message)}
      </p>
    );
  return from.value === undefined ? (
    <p class="loading" role="status">
      Loading…
    </p>
  ) : (
    children(from.value)
  );
}

export function Card({
  title,
  tools,
  children,
}: {
  title: ComponentChildren;
  tools?: ComponentChildren;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class="card">
      <header>
        <h2>{title}</h2>
        {tools}
      </header>
      {children}
    </section>
  );
}

/** A button that waits while a job runs, and shows its action's failure. */
export function ActionButton({
  action,
  kind,
  children,
}: {
  action: () => Promise<unknown>;
  kind?: string;
  children: ComponentChildren;
}): JSX.Element {
  const { busy, attempt } = useShared();
  return (
    <button type="button" class={kind} disabled={busy} onClick={() => attempt(action)}>
      {children}
    </button>
  );
}

export function TopicLink({ id }: { id: string }): JSX.Element {
  const topic = useShared().byId.get(id);
  const label = (
    <>
      <span class="id">{id}</span> {topic?.dead ? "(dead)" : topic?.name}
    </>
  );
  return topic ? <a href={link("topic", id)}>{label}</a> : <span>{label}</span>;
}

export function Seen({ mark }: { mark: MarkSummary | null }): JSX.Element | null {
  return (
    mark && (
      <span class="badge">
        already seen{mark.verdict !== "none" && `: ${mark.verdict}`} {mark.name}
      </span>
    )
  );
}

export function Badges({ topic }: { topic: Topic }): JSX.Element {
  const verdict = topic.mark?.verdict ?? "none";
  return (
    <>
      {topic.background && <span class="badge">background</span>}
      {verdict !== "none" && (
        <span class={`badge ${verdict}`}>
          {verdict}
          {!topic.mark?.by_person && " by score"}
        </span>
      )}
      <Seen mark={topic.seen} />
    </>
  );
}

interface Bar {
  label: ComponentChildren;
  value: number;
  text?: string;
  colour?: string;
}

export function Bars({ bars }: { bars: Bar[] }): JSX.Element {
  const largest = Math.max(...bars.map((bar) => bar.value)) || 1;
  return (
    <div class="bars">
      {bars.map((bar, index) => (
        <div key={index}>
          <span class="label">{bar.label}</span>
          <span class="track">
            <span style={{ width: `${(100 * bar.value) / largest}%`, background: bar.colour }} />
          </span>
          <span class="number">{bar.text ?? percent(bar.value)}</span>
        </div>
      ))}
    </div>
  );
}

export function Tabs({
  label,
  tabs,
  current,
}: {
  label: string;
  tabs: [text: string, address: string][];
  current: number;
}): JSX.Element {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map(([text, address], index) => (
        <a key={text} href={address} aria-current={index === current ? "page" : undefined}>
          {text}
        </a>
      ))}
    </nav>
  );
}

export function levelOf(shared: Shared, route: Route): number {
  const asked = Number(route.query.get("level"));
  return range(finestLevel(shared)).includes(asked) ? asked : finestLevel(shared);
}

export function LevelTabs({ route, level }: { route: Route; level: number }): JSX.Element | null {
  const levels = range(finestLevel(useShared()));
  if (levels.length === 1) return null;
  return (
    <Tabs
      label="Level"
      current={level - 1}
      tabs={levels.map((each) => [`Level ${each}`, relink(route, { level: each })])}
    />
  );
}

/** The first rows of a long list, and a button for more. */
export function useFirst<T>(rows: T[], step = 100): [T[], JSX.Element | null] {
  const [count, setCount] = useState(step);
  const more = (
    <button type="button" class="more" onClick={() => setCount(count + 5 * step)}>
      Show more of {rows.length}
    </button>
  );
  return [rows.slice(0, count), rows.length > count ? more : null];
}

/** A form that gives its fields' texts by name. */
export function Form({
  onSubmit,
  children,
  kind = "row",
}: {
  onSubmit: (field: (name: string) => string, form: HTMLFormElement) => void;
  children: ComponentChildren;
  kind?: string;
}): JSX.Element {
  const submit = (event: JSX.TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const values = new FormData(event.currentTarget);
    onSubmit((name) => String(values.get(name) ?? "").trim(), event.currentTarget);
  };
  return (
    <form class={kind} onSubmit={submit}>
      {children}
    </form>
  );
}

export function wordsOf(topic: Topic): string {
  if (topic.spending.length === 0) return topic.words.map(({ word }) => word).join(", ");
  return topic.spending
    .slice(0, 5)
    .filter(({ weight }) => weight >= 0.005)
    .map(({ word, weight }) => `${word} ${percent(weight)}`)
    .join(" · ");
}
