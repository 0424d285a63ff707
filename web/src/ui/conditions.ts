// The filters of a view stand in its address as `where=CONDITION`, just as the library reads them.
import type { Route } from "../shell/route";

export interface Condition {
  field: string;
  relation: string;
  value: string;
}

/** The arguments of any operation that takes filters. */
export function filtersOf(route: Route): { where: string[] } {
  return { where: route.query.getAll("where") };
}

export function readCondition(text: string): Condition {
  const [, field = text, relation = "", value = ""] = /^(.*?)(!=|[=<>]=?)(.*)$/s.exec(text) ?? [];
  return { field: field.trim(), relation: relation === "==" ? "=" : relation, value: value.trim() };
}

export function writeCondition({ field, relation, value }: Condition): string {
  // A sign at the edge of either would be read as a part of the relation.
  return `${field}${field.endsWith("!") ? " " : ""}${relation}${value.startsWith("=") ? " " : ""}${value}`;
}

export function isOfField(text: string, field: string): boolean {
  return readCondition(text).field.toLowerCase() === field.toLowerCase();
}

const RELATIONS: Record<string, [ofNumbers: string, ofDates: string]> = {
  "=": [":", ":"],
  "!=": [": not", ": not"],
  ">=": [": at least", ": from"],
  "<=": [": at most", ": until"],
  ">": [": over", ": after"],
  "<": [": under", ": before"],
};

export function conditionInWords(text: string): string {
  const { field, relation, value } = readCondition(text);
  return `${field === "@topic" ? "topic" : field}${RELATIONS[relation]?.[field === "date" ? 1 : 0] ?? ""} ${value}`.trim();
}
