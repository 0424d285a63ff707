// Short messages at the foot of the window.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { sentence } from "../ui/format";
import { isCutOff, saveFile } from "./api";

interface Notice {
  text: string;
  link?: [text: string, address: string];
  isError?: boolean;
}

const notices = signal<Notice[]>([]);

function close(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

/** One that fails or leads somewhere stays until it is closed. */
export function notify(notice: Notice): void {
  notices.value = [...notices.value.filter(({ text }) => text !== notice.text).slice(-2), notice];
  if (!notice.isError && !notice.link) setTimeout(() => close(notice), 4000 + 50 * notice.text.length);
}

/** Runs a user's action, and shows its failure. */
export async function attempt(action: () => unknown): Promise<void> {
  notices.value = notices.value.filter(({ isError }) => !isError);
  try {
    await action();
  } catch (error) {
    if (!isCutOff.value) notify({ text: sentence((error as Error).message), isError: true });
  }
}

/** Saves the file that an operation writes, and says so, with its notes. */
export async function saveAndTell(...given: Parameters<typeof saveFile>): Promise<void> {
  const notes = await saveFile(...given);
  notify({ text: [`Saved “${given[1]}”.`, ...notes.map(sentence)].join(" ") });
}

export function Notices(): JSX.Element {
  return (
    <>
      {notices.value.map((notice) => (
        <div
          key={notice.text}
          class={notice.isError ? "toast error" : "toast"}
          role={notice.isError ? "alert" : "status"}
        >
          <span>{notice.text}</span>
          {notice.link && (
            <a href={notice.link[1]} onClick={() => close(notice)}>
              {notice.link[0]}
            </a>
          )}
          <button type="button" class="quiet" onClick={() => close(notice)}>
            Close
          </button>
        </div>
      ))}
    </>
  );
}
