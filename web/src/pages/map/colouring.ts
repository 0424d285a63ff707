// What the dots' colours stand for: topics, a field's values, numbers or dates.
import { interpolatePlasma, schemeCategory10, schemeTableau10 } from "d3-scale-chromatic";
import { useMemo } from "preact/hooks";
import { type Loading, useCall } from "../../shell/loading";
import type { Params } from "../../shell/route";
import { useShared } from "../../shell/workspace";
import type { Results, Topic } from "../../types";
import { writeCondition } from "../../ui/conditions";
import { type Atlas, unpack } from "./atlas";

/** A line of the legend. */
export interface Key {
  name: string;
  colour: string;
  /** What lights its documents alone. */
  only?: Params;
}

export interface Colouring {
  /** One for each point. */
  codes: Uint16Array;
  /** For a level of topics, the key of each code. */
  keysAt: (level: number) => Key[];
  /** Its keys go from low to high, and the legend keeps their order. */
  isOrdered?: boolean;
}

export const GREY = "#8b939b";
/** Without the greys, which stand for no value. */
const VALUE_COLOURS = [
  ...schemeCategory10.toSpliced(7, 1),
  ...[5, 7, 3].map((index) => schemeTableau10[index] ?? GREY),
];
const RANGES = 7;
const [NO_VALUE, DAY] = [65535, 86_400_000];

function byTopic(atlas: Atlas, byId: Map<string, Topic>): Colouring {
  const none = { name: "No topic", colour: GREY };
  const levels = atlas.levels.map(({ regions, ofLeaf }) => {
    const keys = regions.map(({ id }) => {
      const topic = byId.get(id);
      return topic && { name: topic.name, colour: topic.colour, only: { topic: id } };
    });
    return ofLeaf.map((region) => keys[region] ?? none);
  });
  return { codes: atlas.leaves, keysAt: (level) => levels[level] ?? [] };
}

function byValue(field: string, { values, codes }: Results["map_field"]): Colouring {
  const named = values.slice(0, VALUE_COLOURS.length).map(({ value }, index) => ({
    name: value,
    colour: VALUE_COLOURS[index] ?? GREY,
    only: { where: writeCondition({ field, relation: "=", value }) },
  }));
  const keys = [...named, { name: "Other values", colour: "#a39676" }, { name: "No value", colour: GREY }];
  return {
    codes: new Uint16Array(unpack(codes)).map((code) =>
      code === NO_VALUE ? named.length + 1 : Math.min(code, named.length),
    ),
    keysAt: () => keys,
  };
}

/** In ranges of about equal counts, so that one stray date or huge amount does not leave the rest a single colour. */
function byRange({ kind, numbers: packed }: Results["map_field"]): Colouring {
  const numbers = new Float32Array(unpack(packed));
  const known = numbers.filter((number) => !Number.isNaN(number)).sort();
  const starts = [
    ...new Set(Array.from({ length: RANGES }, (_, range) => known[Math.floor((range * known.length) / RANGES)])),
  ].filter((start) => start !== undefined);
  const written = (number = 0): string =>
    kind === "dates"
      ? new Date(number * DAY).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" })
      : number.toLocaleString("en", { maximumSignificantDigits: 7, useGrouping: "min2" });
  const keys = starts.map((start, range) => {
    const end = known.findLast((number) => number < (starts[range + 1] ?? Infinity));
    return {
      name: [...new Set([written(start), written(end)])].join(" to "),
      // The scale's ends would vanish, one on a dark page and one on a light.
      colour: interpolatePlasma(0.2 + (0.68 * range) / Math.max(starts.length - 1, 1)),
    };
  });
  keys.push({ name: kind === "dates" ? "No date" : "No value", colour: GREY });
  const codes = new Uint16Array(numbers.length);
  numbers.forEach((number, point) => {
    codes[point] = Number.isNaN(number) ? starts.length : starts.findLastIndex((start) => start <= number);
  });
  return { codes, keysAt: () => keys, isOrdered: true };
}

/** By topic when no field is named. */
export function useColouring(atlas: Atlas, field: string): Loading<Colouring> {
  const { byId } = useShared();
  const { value, error } = useCall("map_field", field ? { numbering: atlas.numbering, field } : null, "");
  return useMemo(() => {
    if (!field) return { value: byTopic(atlas, byId) };
    return { error, value: value && (value.kind === "values" ? byValue(field, value) : byRange(value)) };
  }, [atlas, byId, field, value, error]);
}
