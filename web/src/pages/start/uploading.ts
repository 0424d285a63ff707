// Sends files to the server. This belongs to no page, so an upload goes on while the user looks elsewhere.
import { signal } from "@preact/signals";
import { HEADERS, Refusal, request } from "../../shell/api";
import { draftOf, setDraft } from "../../shell/drafts";
import { type Loading, useAnswer } from "../../shell/loading";
import { notify } from "../../shell/notices";
import { status } from "../../shell/status";
import { sentence } from "../../ui/format";
import type { NamedFile } from "./dropping";

export interface Uploads {
  entries: { name: string; is_folder: boolean; files: number; bytes: number }[];
  files: number;
  bytes: number;
}

const AT_ONCE = 3; // which leaves the page some of the browser's six connections
const UNFINISHED = "uploads unfinished";

/** Null while nothing is being sent. */
export const sending = signal<{ files: number; bytes: number; sent: number } | null>(null);
/** Grows whenever the files on the server have changed. */
export const uploadsVersion = signal(0);

let waiting: NamedFile[] = [];
const underWay = new Set<XMLHttpRequest>();
/** The number of files that have not arrived, by the file or folder that was given. */
const lacking = new Map<string, number>();

export function useUploads(): Loading<Uploads> {
  const { job } = status.value ?? {};
  const state = `${uploadsVersion.value} ${job?.number} ${job?.running}`; // a job that succeeds uses them up
  return useAnswer("uploads", state, () => request<Uploads>("uploads"));
}

/** The files and folders that did not arrive whole. It is a draft, since a reload is one way to cut them off. */
export function unfinished(): string[] {
  return draftOf<string[]>(UNFINISHED) ?? [];
}

export function forgetUnfinished(names: string[]): void {
  const left = unfinished().filter((name) => !names.includes(name));
  setDraft(UNFINISHED, left.length > 0 ? left : null);
}

function topOf({ name }: NamedFile): string {
  return name.split("/")[0] ?? name;
}

/** XMLHttpRequest reads the file from the disk as it goes, and unlike fetch tells how far it is. */
function sendFile({ name, file }: NamedFile): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const upload = new XMLHttpRequest();
    let counted = 0;
    const count = (sent: number): void => {
      const before = sending.peek();
      if (before) sending.value = { ...before, sent: before.sent + sent - counted };
      counted = sent;
    };
    upload.open("POST", `uploads?name=${encodeURIComponent(name)}`);
    for (const [header, value] of Object.entries(HEADERS)) upload.setRequestHeader(header, value);
    upload.responseType = "json";
    upload.upload.onprogress = ({ loaded }) => count(loaded);
    upload.onabort = () => resolve(false);
    upload.onerror = () => reject(new Error("it could not be read, or there is no room for it"));
    upload.onload = () => {
      count(file.size);
      if (upload.status === 200) resolve(true);
      else reject(new Refusal(upload.response?.error ?? upload.statusText));
    };
    upload.onloadend = () => underWay.delete(upload);
    underWay.add(upload);
    upload.send(file);
  });
}

async function sendWaiting(): Promise<void> {
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    try {
      if (await sendFile(next)) lacking.set(topOf(next), (lacking.get(topOf(next)) ?? 1) - 1);
    } catch (error) {
      notify({ text: sentence(`“${next.name}” was not taken: ${(error as Error).message}`), isError: true });
    }
  }
}

export async function upload(files: NamedFile[]): Promise<void> {
  if (files.length === 0) throw new Error("There are no files in that.");
  const before = sending.peek();
  sending.value = {
    files: (before?.files ?? 0) + files.length,
    bytes: files.reduce((sum, { file }) => sum + file.size, before?.bytes ?? 0),
    sent: before?.sent ?? 0,
  };
  for (const file of files) lacking.set(topOf(file), (lacking.get(topOf(file)) ?? 0) + 1);
  setDraft(UNFINISHED, [...new Set([...unfinished(), ...lacking.keys()])]);
  waiting = files.toReversed().concat(waiting);
  if (before) return;
  while (waiting.length > 0) await Promise.all(Array.from({ length: AT_ONCE }, sendWaiting));
  forgetUnfinished([...lacking].filter(([, count]) => count === 0).map(([name]) => name));
  lacking.clear();
  uploadsVersion.value += 1;
  sending.value = null;
}

export function cancelUpload(): void {
  waiting = [];
  for (const upload of [...underWay]) upload.abort();
}

export async function discardUpload(name: string): Promise<void> {
  await request("uploads/discard", { names: [name] });
  forgetUnfinished([name]);
  uploadsVersion.value += 1;
}

addEventListener("beforeunload", (event) => sending.peek() && event.preventDefault());
