// What the first hits have in common. A click on a group, a topic or a value narrows the search to it.
import type { JSX } from "preact";
import { type Route, relink } from "../../shell/route";
import { useShared } from "../../shell/workspace";
import type { QueryMap, ValueCount } from "../../types";
import { Bars } from "../../ui/bars";
import { isOfField, readCondition, writeCondition } from "../../ui/conditions";
import { counted } from "../../ui/format";
import { Card, Fold } from "../../ui/layout";
import { levelName, Swatch } from "../../ui/topics";
import { AFRESH, groupName } from "./asking";

function Groups({ map, route }: { map: QueryMap; route: Route }): JSX.Element {
  const bars = map.groups.map(({ name, size }) => ({
    label: <a href={relink(route, { group: groupName(name), k: map.size })}>{groupName(name)}</a>,
    value: size,
    text: String(size),
  }));
  return (
    <Card title={`Groups of the first ${counted(map.size, "hit")}`}>
      <div class="wrapped">
        <Bars bars={bars} />
      </div>
    </Card>
  );
}

function Counts({ field, counts, route }: { field: string; counts: ValueCount[]; route: Route }): JSX.Element {
  // Several = on one field mean any of them, so to narrow, the new one takes their place.
  const others = route.query
    .getAll("where")
    .filter((text) => !isOfField(text, field) || readCondition(text).relation !== "=");
  const bars = counts.map(({ value, count }) => {
    const where = [...others, writeCondition({ field, relation: "=", value })];
    return { label: <a href={relink(route, { ...AFRESH, where })}>{value}</a>, value: count, text: String(count) };
  });
  return (
    <Fold title={`Hits by ${field}`}>
      <Bars bars={bars} />
    </Fold>
  );
}

function Topics({ map, route }: { map: QueryMap; route: Route }): JSX.Element {
  const { byId } = useShared();
  const bars = (level: number): JSX.Element => (
    <Bars
      bars={(map.levels[level] ?? []).map(({ id, name, weight }) => ({
        label: (
          <a href={relink(route, { ...AFRESH, within: id })}>
            <Swatch colour={byId.get(id)?.colour ?? ""} />
            {byId.get(id)?.name ?? name}
          </a>
        ),
        value: weight,
        colour: byId.get(id)?.colour,
      }))}
    />
  );
  const finest = map.levels.length - 1;
  return (
    <Card title="Search within a topic">
      <div class="wrapped">
        <p class="faint small">With each one's share of the query.</p>
        {bars(finest)}
        {map.levels.slice(0, finest).map((_, level) => (
          <Fold key={level} title={`${levelName(level + 1, finest + 1)} topics`}>
            {bars(level)}
          </Fold>
        ))}
      </div>
    </Card>
  );
}

export function Narrowing({ map, route }: { map: QueryMap; route: Route }): JSX.Element {
  const fields = [{ field: "date", values: map.dates }, ...map.fields].filter(({ values }) => values.length > 1);
  return (
    <>
      {map.groups.length > 1 && <Groups map={map} route={route} />}
      {map.terms.length > 0 && (
        <Card title="Terms to try">
          <p class="chips">
            {map.terms.map((term) => (
              <a key={term} href={relink(route, { ...AFRESH, q: term, pasted: "", plain: "" })}>
                {term}
              </a>
            ))}
          </p>
        </Card>
      )}
      {map.levels.some((shares) => shares.length > 0) && <Topics map={map} route={route} />}
      {fields.length > 0 && (
        <Card title={`The first ${map.size} hits, counted`}>
          {fields.map(({ field, values }) => (
            <Counts key={field} field={field} counts={values} route={route} />
          ))}
        </Card>
      )}
    </>
  );
}
