// Every view has its own address, after the #.
import { signal } from "@preact/signals";

export interface Route {
  page: string;
  item: string;
  query: URLSearchParams;
}
export type Params = Record<string, string | number | string[] | undefined>;

export function currentRoute(): Route {
  const [path = "", query = ""] = location.hash.slice(2).split("?");
  const [page = "", item = ""] = path.split("/");
  return {
    page: page || "topics",
    item: new URLSearchParams(`item=${item}`).get("item") ?? "",
    query: new URLSearchParams(query),
  };
}

/** The one that is drawn. places.ts keeps it up to date. */
export const route = signal(currentRoute());

export function link(page: string, item = "", params: Params = {}): string {
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(params)) {
    for (const each of [value ?? []].flat()) if (each !== "") query.append(key, String(each));
  }
  return `#/${page}${item && `/${encodeURIComponent(item)}`}${query.size > 0 ? `?${query}` : ""}`;
}

/** The same view, with some parameters changed. */
export function relink(from: Route, changes: Params): string {
  const params = Object.fromEntries([...from.query.keys()].map((key) => [key, from.query.getAll(key)]));
  return link(from.page, from.item, { ...params, ...changes });
}

export function go(address: string): void {
  location.hash = address;
}

/** Goes there with no new step for Back. */
export function replace(address: string): void {
  history.replaceState(history.state, "", address);
  route.value = currentRoute();
}
