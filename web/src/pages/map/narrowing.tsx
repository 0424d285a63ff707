// The controls that choose which documents are lit, and their colours.
import type { JSX } from "preact";
import { usePlace } from "../../shell/places";
import { go, type Route, relink } from "../../shell/route";
import { say } from "../../shell/wording";
import { useShared } from "../../shell/workspace";
import { Button, Form } from "../../ui/controls";
import { Filters } from "../../ui/filters";
import { levelName } from "../../ui/topics";
import type { Atlas } from "./atlas";
import type { Lighting } from "./lighting";

export function Narrowing({ atlas, route, lighting }: { atlas: Atlas; route: Route; lighting: Lighting }): JSX.Element {
  const { byId } = useShared();
  const { query, topic, selection } = lighting;
  const [typed, setTyped] = usePlace("map query", { over: query, text: query });
  const label = selection ? "Search in the selection" : say("Search the documents");
  const search = (q: string): void => {
    setTyped({ over: query, text: query }); // for Back
    go(relink(route, { q, doc: undefined }));
  };
  return (
    <div class="row map-narrowing">
      <Form kind="row grow" onSubmit={(field) => search(field("q"))}>
        <input
          class="grow"
          type="search"
          name="q"
          aria-label={label}
          placeholder={label}
          value={typed.over === query ? typed.text : query}
          onInput={({ currentTarget: { value } }) => {
            if (value === "" && query !== "") search("");
            setTyped({ over: value === "" ? "" : query, text: value });
          }}
        />
        <Button>Search</Button>
        <select
          aria-label="Topic to show"
          value={topic?.id ?? ""}
          onChange={({ currentTarget }) => go(relink(route, { topic: currentTarget.value, doc: undefined }))}
        >
          <option value="">All topics</option>
          {atlas.levels.map(({ regions }, level) => (
            <optgroup key={level} label={levelName(level + 1, atlas.levels.length)}>
              {regions
                .filter(({ id, size }) => size > 0 || id === topic?.id)
                .map(({ id }) => (
                  <option key={id} value={id}>
                    {byId.get(id)?.name}
                  </option>
                ))}
            </optgroup>
          ))}
        </select>
      </Form>
      <Filters route={route} within={topic && [topic.id]} />
    </div>
  );
}

/** The fields to colour by, and the chosen one. That is "" for topics, also if an old address names one that is gone. */
export function useColourField(route: Route): [chosen: string, offered: string[]] {
  const { fields, dated } = useShared().overview;
  const offered = [...new Set([...(dated ? ["date"] : []), ...fields])];
  return [offered.find((field) => field === route.query.get("colour")) ?? "", offered];
}

export function ColourChoice({ route }: { route: Route }): JSX.Element {
  const [chosen, offered] = useColourField(route);
  return (
    <select
      aria-label="Colour by"
      value={chosen}
      onChange={({ currentTarget }) => go(relink(route, { colour: currentTarget.value }))}
    >
      <option value="">By topic</option>
      {offered.map((field) => (
        <option key={field} value={field}>
          By {field}
        </option>
      ))}
    </select>
  );
}
