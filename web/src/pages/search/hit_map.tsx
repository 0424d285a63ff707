// The map of a query's subject, beside its hits. A click on a group or a count narrows them.
import type { JSX } from "preact";
import { link, type Route, relink } from "../../shell/route";
import type { QueryMap, ValueCount } from "../../types";
import { Bars } from "../../ui/bars";
import { counted } from "../../ui/format";
import { Card } from "../../ui/layout";
import { TopicLink } from "../../ui/topics";

export function groupName(name: string): string {
  return name || "Others";
}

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

function Counts({ field, counts, route }: { field: string; counts: ValueCount[]; route: Route }): JSX.Element | null {
  const where = route.query.getAll("where");
  // Several = on one field mean any of them. So a month replaces its year, and other fields are narrowed once.
  const others = where.filter((condition) => !condition.toLowerCase().startsWith(`${field.toLowerCase()}=`));
  if (counts.length < 2 || (others.length < where.length && field !== "date")) return null;
  const bars = counts.map(({ value, count }) => ({
    label: <a href={relink(route, { where: [...others, `${field}=${value}`], group: "", k: "" })}>{value}</a>,
    value: count,
    text: String(count),
  }));
  return (
    <Card title={`By ${field}`}>
      <div class="counts">
        <Bars bars={bars} />
      </div>
    </Card>
  );
}

export function HitMap({ map, route }: { map: QueryMap; route: Route }): JSX.Element {
  const topic = (id: string): JSX.Element => (
    <>
      <TopicLink id={id} />{" "}
      <a class="badge" href={relink(route, { within: id, group: "", k: "" })} aria-label={`Search within ${id}`}>
        search within
      </a>
    </>
  );
  return (
    <>
      {map.groups.length > 1 && <Groups map={map} route={route} />}
      <Counts field="date" counts={map.dates} route={route} />
      {map.fields.map(({ field, values }) => (
        <Counts key={field} field={field} counts={values} route={route} />
      ))}
      {map.levels.map((shares, index) => (
        <Card
          key={index}
          title={map.levels.length === 1 ? "The query's topics" : `The query's topics, level ${index + 1}`}
        >
          <div class="wrapped">
            <Bars bars={shares.map(({ id, weight }) => ({ label: topic(id), value: weight }))} />
          </div>
        </Card>
      ))}
      {map.terms.length > 0 && (
        <Card title="Terms to learn">
          <p class="chips">
            {map.terms.map((term) => (
              <a key={term} href={link("search", "", { q: term })}>
                {term}
              </a>
            ))}
          </p>
        </Card>
      )}
    </>
  );
}
