// The parts that pages are made of.
import type { ComponentChildren, JSX } from "preact";
import type { Loading } from "../shell/loading";
import { usePlace } from "../shell/places";
import { plain } from "../shell/wording";
import { sentence } from "./format";

/** The head of a view: its name, its conclusion in plain words, and the one thing to do next. */
export function Lead({
  title,
  next,
  children,
}: {
  title: ComponentChildren;
  next?: ComponentChildren;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <header class="lead">
      <div>
        <h1>{title}</h1>
        {children && <p>{children}</p>}
      </div>
      {next && <div class="row">{next}</div>}
    </header>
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

/** Detail, which is drawn and loaded only when it is opened. `name` tells apart those with one title. */
export function Fold({
  title,
  name = title,
  isOpen: atFirst = false,
  children,
}: {
  title: string;
  name?: string;
  isOpen?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const [isOpen, setOpen] = usePlace(`fold ${name}`, atFirst);
  return (
    <details class="fold" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && children}
    </details>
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

export function Empty({ children }: { children: ComponentChildren }): JSX.Element {
  return <p class="empty">{children}</p>;
}

/** Those of a result. */
export function Notes({ notes }: { notes: string[] }): JSX.Element {
  return (
    <>
      {notes.map((note) => (
        <p key={note} class="note">
          {sentence(plain(note))}
        </p>
      ))}
    </>
  );
}

/** What stands in for an answer that has not come: its error, or that it is loading. */
export function Pending({ error }: { error?: Error }): JSX.Element {
  return error ? (
    <p class="error" role="alert">
      {sentence(error.message)}
    </p>
  ) : (
    <p class="loading" role="status">
      Loading…
    </p>
  );
}

export function Load<T>({
  from: { value, error },
  children,
}: {
  from: Loading<T>;
  children: (value: T) => ComponentChildren;
}): ComponentChildren {
  return error || value === undefined ? <Pending error={error} /> : children(value);
}

/** The first rows of a long list, and a button for more. */
export function useFirst<T>(name: string, rows: T[], step = 100): [T[], JSX.Element | null] {
  const [count, setCount] = usePlace(`rows ${name}`, step);
  const more = (
    <button type="button" class="more" onClick={() => setCount(count + 5 * step)}>
      Show more of {rows.length.toLocaleString("en")}
    </button>
  );
  return [rows.slice(0, count), rows.length > count ? more : null];
}
