import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { useCall } from "../../shell/loading";
import { attempt } from "../../shell/notices";
import { go, link, type Route, relink } from "../../shell/route";
import { useShared } from "../../shell/workspace";
import type { Arguments, Hit, SearchResult } from "../../types";
import { Form } from "../../ui/controls";
import { downloadCsv } from "../../ui/download";
import { counted } from "../../ui/format";
import { Card, Empty, Load } from "../../ui/layout";
import { TopicLink } from "../../ui/topics";
import { HitRow } from "./hit";
import { groupName, HitMap } from "./hit_map";
import "./search.css";

const MOST_CHARACTERS = 200_000; // an address must hold them

function QueryForm({ route }: { route: Route }): JSX.Element {
  const { overview } = useShared();
  const box = useRef<HTMLTextAreaElement>(null);
  const { query } = route;
  const submit = (field: (name: string) => string): void =>
    attempt(async () => {
      if (field("q").length > MOST_CHARACTERS)
        throw new Error("A query here may have up to 200,000 characters; the command takes longer ones");
      const known = query.getAll("where"); // a value that was clicked may hold a semicolon
      const typed = field("where").split(";");
      const where = field("where") === known.join("; ") ? known : typed.map((condition) => condition.trim());
      const changes = { q: field("q"), where, since: field("since"), until: field("until"), method: field("method") };
      go(
        field("q") === (query.get("q") ?? "")
          ? relink(route, { ...changes, group: "" })
          : link("search", "", { ...changes, within: query.getAll("within") }),
      );
    });
  const drop = (event: DragEvent): void => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    attempt(async () => {
      const text = await file.slice(0, 8 * MOST_CHARACTERS).text();
      if (/[\0\ufffd]/.test(text.slice(0, -1)))
        throw new Error(`${file.name} is not plain text in UTF-8. Open it, and paste its text`);
      if (!box.current) return;
      box.current.value = /\.html?$/i.test(file.name)
        ? text.replace(/<(script|style)\b.*?<\/\1>|<[^>]*>|&\w+;/gis, " ").replace(/\s+/g, " ")
        : text;
      box.current.form?.requestSubmit();
    });
  };
  const press = (event: JSX.TargetedKeyboardEvent<HTMLTextAreaElement>): void => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    event.currentTarget.form?.requestSubmit();
  };
  const hint = overview.info.profiles
    ? "Name some kinds of purchase, with commas between them"
    : "Type a few words, paste a page, or drop a text file here";
  return (
    <Form kind="card stack" key={`${query.get("q")} ${query.getAll("where")}`} onSubmit={submit}>
      <textarea
        ref={box}
        name="q"
        rows={3}
        aria-label="Query"
        placeholder={hint}
        defaultValue={query.get("q") ?? ""}
        onDrop={drop}
        onDragOver={(event) => event.preventDefault()}
        onKeyDown={press}
      />
      {!overview.info.profiles && (
        <div class="faint small reasons">
          <span>
            <code>"a phrase"</code> exactly
          </span>
          <span>
            <code>-word</code> without
          </span>
          <span>
            <code>+word</code> must have
          </span>
          <span>
            <code>this OR that</code> either
          </span>
          <span>
            <code>word*</code> any ending
          </span>
        </div>
      )}
      <div class="row">
        <button type="submit" class="primary">
          Search
        </button>
        <input
          name="where"
          class="grow"
          aria-label="Filter"
          list="fields"
          placeholder={`Filter, such as ${overview.fields[0] ?? "field"}=value; year>=2020`}
          defaultValue={query.getAll("where").join("; ")}
        />
        <datalist id="fields">
          {overview.fields.map((field) => (
            <option key={field} value={`${field}=`} />
          ))}
        </datalist>
        {overview.dated &&
          ["since", "until"].map((name) => (
            <input
              key={name}
              name={name}
              size={13}
              aria-label={name}
              placeholder={`${name} 2024-03`}
              defaultValue={query.get(name) ?? ""}
            />
          ))}
        <select name="method" aria-label="Method">
          {[
            ["", overview.info.vectors ? "Words and meaning" : "Words and topics"],
            ...(overview.info.vectors ? [["vectors", "Meaning only"]] : []),
            ["topics", "Topics only"],
            ["bm25", "Words only"],
          ].map(([value, text]) => (
            <option key={value} value={value} selected={value === (query.get("method") ?? "")}>
              {text}
            </option>
          ))}
        </select>
      </div>
    </Form>
  );
}

/** What narrows or moves the query. The documents that the user has marked are no longer among the hits. */
function Refinements({ route }: { route: Route }): JSX.Element {
  const topic = (id: string): JSX.Element => <TopicLink id={id} />;
  const document = (id: string): JSX.Element => <a href={link("document", id)}>{id}</a>;
  const kinds = [
    ["topic", "About", topic],
    ["within", "Within", topic],
    ["where", "Only", String],
    ["group", "Group:", String],
    ["plain", "Plain text", () => ""],
    ["doc", "Like", document],
    ["yes", "More like", document],
    ["no", "Less like", document],
  ] as const;
  return (
    <p class="chips">
      {kinds.flatMap(([key, label, show]) =>
        route.query.getAll(key).map((id) => (
          <span key={key + id} class="chip">
            {label} {show(id)}
            <a
              aria-label={`Remove ${id}`}
              href={relink(route, { group: "", [key]: route.query.getAll(key).filter((other) => other !== id) })}
            >
              ×
            </a>
          </span>
        )),
      )}
    </p>
  );
}

function saveHits(hits: Hit[]): void {
  downloadCsv("hits.csv", [
    ["rank", "id", "score", "title", "date", "topics", "words", "passage", "page", "begin", "end", "copies"],
    ...hits.map((hit, index) => [
      index + 1,
      hit.id,
      hit.score,
      hit.title,
      hit.date ?? "",
      hit.topics.map(({ id }) => id).join(" "),
      hit.reason ?? hit.words.join(", "),
      hit.snippet,
      hit.page ?? "",
      hit.passages[0]?.begin ?? "",
      hit.passages[0]?.end ?? "",
      hit.copies.join(", "),
    ]),
  ]);
}

function Hits({ result, route, wanted }: { result: SearchResult; route: Route; wanted: number }): JSX.Element {
  if (result.hits.length === 0) return <Empty>{result.message}</Empty>;
  const group = result.map.groups.find(({ name }) => groupName(name) === route.query.get("group"));
  const hits = result.hits.filter(({ id }) => !group || group.hits.includes(id));
  const marked = (key: string, id: string): string =>
    relink(route, { group: "", [key]: [...route.query.getAll(key), id] });
  const isUnfolded = route.query.has("unfold");
  const folding = (isUnfolded || hits.some(({ copies }) => copies.length > 0)) && (
    <a class="small" href={relink(route, { group: "", unfold: isUnfolded ? "" : 1 })}>
      {isUnfolded ? "Fold copies" : "Unfold copies"}
    </a>
  );
  return (
    <div class="columns wide">
      <div>
        {result.message && <p class="note">{result.message}</p>}
        <Card title={counted(hits.length, "hit")} tools={folding}>
          {hits.map((hit, index) => (
            <HitRow key={hit.id} hit={hit} rank={index + 1}>
              <a class="button" href={marked("yes", hit.id)} title="More like this" aria-label="More like this">
                +
              </a>
              <a class="button" href={marked("no", hit.id)} title="Less like this" aria-label="Less like this">
                −
              </a>
            </HitRow>
          ))}
        </Card>
        <p class="row">
          {hits.length === wanted && wanted < 500 && (
            <a class="button" href={relink(route, { k: Math.min(500, wanted + 40) })}>
              More hits
            </a>
          )}
          <button type="button" onClick={() => saveHits(hits)}>
            Export as CSV
          </button>
        </p>
      </div>
      <div>
        <HitMap map={result.map} route={route} />
        {result.unknown_words.length > 0 && (
          <p class="faint small">In no document: {result.unknown_words.join(", ")}</p>
        )}
      </div>
    </div>
  );
}

export function SearchPage({ route }: { route: Route }): JSX.Element {
  const { query } = route;
  const k = Math.min(500, Number(query.get("k")) || 20);
  const isAsked = ["q", "doc", "topic", "yes"].some((key) => query.has(key));
  const given = {
    query: query.get("q"),
    doc: query.getAll("doc"),
    topic: query.getAll("topic"),
    relevant: query.getAll("yes"),
    not_relevant: query.getAll("no"),
    where: query.getAll("where"),
    within: query.getAll("within"),
    plain: query.has("plain"),
    unfold: query.has("unfold"),
    since: query.get("since"),
    until: query.get("until"),
    method: query.get("method") as Arguments["search"]["method"], // the server checks it
    k,
  };
  const found = useCall("search", isAsked ? given : null, useShared().version);
  return (
    <>
      <QueryForm route={route} />
      <Refinements route={route} />
      {isAsked ? (
        <Load from={found}>
          {(result) => (
            <>
              {result.reading.text && (
                <p class="note">
                  {result.reading.text} <a href={relink(route, { plain: 1, group: "" })}>Search as plain text</a>
                </p>
              )}
              <Hits result={result} route={route} wanted={k} />
            </>
          )}
        </Load>
      ) : (
        <Empty>The longer the query, the more its topics help.</Empty>
      )}
    </>
  );
}
