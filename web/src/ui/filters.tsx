// Filters, picked from the fields' own values. The chips are drawn from the address, so they show just what applies.
import type { ComponentChildren, JSX } from "preact";
import { useCall } from "../shell/loading";
import { usePlace } from "../shell/places";
import { go, type Params, type Route, relink } from "../shell/route";
import { useShared } from "../shell/workspace";
import { conditionInWords, filtersOf } from "./conditions";
import { FieldPicker } from "./field_picker";
import "./css/filters.css";

/** Something that applies to the view, and the address without it. */
export function Chip(props: { name: string; without: string; children?: ComponentChildren }): JSX.Element {
  return (
    <span class="chip">
      {props.children ?? props.name}
      <a aria-label={`Remove ${props.name}`} href={props.without}>
        ×
      </a>
    </span>
  );
}

interface FiltersProps {
  route: Route;
  /** Topics, among whose documents the values are counted. */
  within?: string[];
  /** What a change of the filters also sets in the address, such as `{ page: "" }`. */
  resets?: Params;
  /** Further chips and controls for the same row. */
  children?: ComponentChildren;
}

export function Filters({ route, within = [], resets, children }: FiltersProps): JSX.Element {
  const { overview, version } = useShared();
  const [field, setField] = usePlace("filter field", "");
  const others = useCall("field_names", {}, version).value?.fields ?? [];
  const isNamed = (name: string): boolean => others.includes(name);
  // Those whose values repeat come first.
  const fields = [...new Set([...(overview.dated ? ["date"] : []), ...overview.fields.filter(isNamed), ...others])];
  const { where } = filtersOf(route);
  const address = (conditions: string[]): string => relink(route, { ...resets, where: conditions });
  return (
    <div class="filters">
      <div class="row">
        <select aria-label="Filter by" value={field} onChange={(event) => setField(event.currentTarget.value)}>
          <option value="">Filter by…</option>
          {fields.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
        {[...new Set(where)].map((condition) => (
          <Chip
            key={condition}
            name={conditionInWords(condition)}
            without={address(where.filter((other) => other !== condition))}
          />
        ))}
        {children}
      </div>
      {fields.includes(field) && (
        <FieldPicker
          key={field}
          field={field}
          where={where}
          within={within}
          apply={(conditions) => go(address(conditions))}
          close={() => setField("")}
        />
      )}
    </div>
  );
}
