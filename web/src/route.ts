// Every view has its own address, after the #.
import { useEffect, useState } from "preact/hooks";

export interface Route {
  page: string;
  item: string;
  query: URLSearchParams;
}
type Params = Record<string, string | number | string[] | undefined>;

export function currentRoute(): Route {
  const [path = "", query = ""] = location.hash.slice(2).split("?");
  const [page = "", item = ""] = path.split("/");
  return {
    page: page || "topics",
    item: new URLSearchParams(`item=${item}`).get("item") ?? "",
    query: new URLSearchParams(query),
  };
}

export function link(page: string, item = "", params: Params = {}): string {
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(params)) {
    for (const each of [value ?? []].flat()) if (each !== "") query.append(key, String(each));
  }
  return `#/${page}${item && `/${encodeURIComponent(item)}`}${query.size > 0 ? `?${query}` : ""}`;
}

/** The same view, with some parameters changed. */
export function relink(route: Route, changes: Params): string {
  const params = Object.fromEntries([...route.query.keys()].map((key) => [key, route.query.getAll(key)]));
  return link(route.page, route.item, { ...params, ...changes });
}

export function go(address: string): void {
  location.hash = address;
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const update = (): void => setRoute(currentRoute());
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);
  return route;
}
