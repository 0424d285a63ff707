// Calls the server.
import { signal } from "@preact/signals";
import type { Arguments, Results } from "../types";
import { download } from "../ui/download";
import { optionsIn, plain } from "./wording";

export type Operation = keyof Results;

const token = new URLSearchParams(location.search).get("token") ?? "";

/** Every request has them. The second leaves the options that a message names in their marks; see wording.ts. */
export const HEADERS = { Authorization: `Bearer ${token}`, "Topicsmith-Spelling": "marks" };

/** Whether the server has stopped, or is a new one with another token. */
export const isCutOff = signal(false);

/** The server said no. Its message is in the page's words. */
export class Refusal extends Error {
  /** Those that would mend it, with the value where the server suggests one. */
  readonly options: [name: string, value: string][];

  constructor(readonly marked: string) {
    super(plain(marked));
    this.options = optionsIn(marked);
  }
}

export async function send(path: string, options: RequestInit = {}): Promise<Response> {
  const response = await fetch(path, { ...options, headers: { ...HEADERS, ...options.headers } }).catch((error) => {
    if (options.signal?.aborted) throw error;
  });
  isCutOff.value = !response || response.status === 401;
  if (!response || isCutOff.value) throw new Error("The workbench has stopped.");
  if (!response.ok) throw new Refusal((await response.json()).error);
  return response;
}

/** A POST if it has a body. */
export async function request<T>(path: string, body?: object): Promise<T> {
  return (await send(path, body && { method: "POST", body: JSON.stringify(body) })).json();
}

/** An operation that only reads. For the others, see actions.ts. */
export async function call<O extends Operation>(operation: O, given?: Arguments[O]): Promise<Results[O]> {
  return request(`api/${operation}`, { ...given });
}

/** Saves the file that an operation writes, and gives its notes. */
export async function saveFile<O extends Operation>(
  operation: O,
  name: `${string}.${"csv" | "xlsx" | "jsonl" | "html"}`,
  given?: Partial<Arguments[O]>,
): Promise<string[]> {
  const path = `download/${operation}${name.slice(name.lastIndexOf("."))}`;
  const response = await send(path, { method: "POST", body: JSON.stringify({ ...given }) });
  download(name, await response.blob());
  return JSON.parse(decodeURIComponent(response.headers.get("Topicsmith-Result") ?? "{}")).notes?.map(plain) ?? [];
}
