// What narrows or moves the query, and how hits are ranked.
import type { JSX } from "preact";
import { go, link, type Route, relink } from "../../shell/route";
import { isOfPurchases, say } from "../../shell/wording";
import { useShared } from "../../shell/workspace";
import { Chip } from "../../ui/filters";
import { Fold } from "../../ui/layout";
import { TopicLink } from "../../ui/topics";

function methodsOf(hasVectors: boolean): [method: string, name: string, meaning: string][] {
  const all: [string, string, string][] = [
    ["", hasVectors ? "Words and meaning" : "Words and topics", "The best choice for most queries."],
    ["bm25", "Words only", "Every hit has a word of the query."],
    ["topics", "Topics only", "The same mix of topics, even in other words. For long queries."],
    ["vectors", "Meaning only", "What says the same, in any words."],
  ];
  return all
    .filter(([method]) => hasVectors || method !== "vectors")
    .map(([method, name, meaning]) => [method, say(name), say(meaning)]);
}

const SYNTAX = [
  ['"a phrase"', "exactly so"],
  ["+oil", "must have it"],
  ["-oil", "must not"],
  ["oil OR gas", "either"],
  ["oil*", "any ending"],
];

export function SearchOptions({ route }: { route: Route }): JSX.Element {
  const methods = methodsOf(Boolean(useShared().overview.info.vectors));
  return (
    <Fold title="Ways to search">
      <div class="card ways">
        <fieldset>
          <legend>Match by</legend>
          {methods.map(([method, name, meaning]) => (
            <label key={method}>
              <input
                type="radio"
                name="method"
                checked={method === (route.query.get("method") ?? "")}
                onChange={() => go(relink(route, { method, group: "" }))}
              />{" "}
              {name} <span class="faint">{meaning}</span>
            </label>
          ))}
        </fieldset>
        {!isOfPurchases.value && (
          <dl>
            {SYNTAX.map(([typed, meaning]) => (
              <div key={typed}>
                <dt>
                  <code>{typed}</code>
                </dt>
                <dd>{meaning}</dd>
              </div>
            ))}
          </dl>
        )}
      </div>
    </Fold>
  );
}

/** The documents that the user has marked are no longer among the hits, so this is where they show. */
export function Refinements({ route }: { route: Route }): JSX.Element {
  const methods = methodsOf(true);
  const topic = (id: string): JSX.Element => <TopicLink id={id} />;
  const document = (id: string): JSX.Element => <a href={link("document", id)}>{id}</a>;
  const kinds = [
    ["topic", "About", topic],
    ["within", "Within", topic],
    ["group", "Group:", String],
    ["method", "By", (id: string) => methods.find(([method]) => method === id)?.[1].toLowerCase() ?? id],
    ["plain", "Just as typed", () => ""],
    ["doc", "Like", document],
    ["yes", "More like", document],
    ["no", "Less like", document],
  ] as const;
  const chips = kinds.flatMap(([key, label, show]) =>
    route.query.getAll(key).map((id, _, all) => (
      <Chip
        key={key + id}
        name={`${label} ${typeof show(id) === "string" ? show(id) : id}`.trim()}
        without={relink(route, { group: "", [key]: all.filter((other) => other !== id) })}
      >
        {label} {show(id)}
      </Chip>
    )),
  );
  return <>{chips}</>;
}
