// Where files are dropped or chosen, and the list of those that have come.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { attempt } from "../../shell/notices";
import { isBusy } from "../../shell/status";
import { isOfPurchases } from "../../shell/wording";
import { Button } from "../../ui/controls";
import { counted, fileSize, listed } from "../../ui/format";
import { useFirst } from "../../ui/layout";
import { chosenFiles, droppedFiles, hasFiles } from "./dropping";
import { cancelUpload, discardUpload, forgetUnfinished, sending, type Uploads, unfinished, upload } from "./uploading";

/** The whole window takes a drop, so that a miss is no mistake. True while files are held over it. */
function useDrops(): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const until = new AbortController();
    const take = (event: DragEvent): void => {
      setOver(false);
      const transfer = event.dataTransfer;
      if (!transfer || !hasFiles(event)) return;
      const files = droppedFiles(transfer);
      void attempt(async () => {
        if (isBusy()) throw new Error("Wait for the work in hand to end, or cancel it. Then drop the files again.");
        await upload(await files);
      });
    };
    addEventListener("dragover", (event) => setOver(hasFiles(event)), until);
    addEventListener("dragleave", (event) => event.relatedTarget === null && setOver(false), until);
    addEventListener("drop", take, until);
    return () => until.abort();
  }, []);
  return isOver;
}

function Chooser({ isFolder, isPrimary }: { isFolder?: boolean; isPrimary?: boolean }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (input.current) input.current.webkitdirectory = Boolean(isFolder);
  }, []);
  const take = ({ currentTarget }: JSX.TargetedEvent<HTMLInputElement>): void => {
    const files = chosenFiles(currentTarget.files);
    currentTarget.value = ""; // so that the same can be chosen again
    void attempt(() => upload(files));
  };
  return (
    <>
      <Button class={isPrimary ? "primary" : undefined} writes action={() => input.current?.click()}>
        {isFolder ? "Choose a folder" : "Choose files"}
      </Button>
      <input ref={input} type="file" name={isFolder ? "folder" : "files"} multiple hidden onChange={take} />
    </>
  );
}

function Sending(): JSX.Element | null {
  const now = sending.value;
  return (
    now && (
      <div class="row sending">
        <span>
          Taking in {counted(now.files, "file")}: {fileSize(now.sent)} of {fileSize(now.bytes)}
        </span>
        <progress class="grow" aria-label="Taking in the files" value={now.sent} max={now.bytes || 1} />
        <Button action={cancelUpload}>Cancel</Button>
      </div>
    )
  );
}

function CutShort(): JSX.Element | null {
  const names = unfinished();
  if (sending.value || names.length === 0) return null;
  const shown = names.slice(0, 3).map((name) => `“${name}”`);
  return (
    <p class="note">
      {listed(names.length > 3 ? [...shown, `${names.length - 3} more`] : shown)} did not arrive whole. Drop{" "}
      {names.length > 1 ? "them" : "it"} again: what is here already is not doubled.{" "}
      <Button class="quiet" action={() => forgetUnfinished(names)}>
        Never mind
      </Button>
    </p>
  );
}

export function Files({ uploads }: { uploads: Uploads }): JSX.Element {
  const isOver = useDrops();
  const isEmpty = uploads.files === 0;
  const [entries, more] = useFirst("uploads", uploads.entries, 5);
  return (
    <section class="card" aria-label="Your files">
      <ul class="uploads">
        {entries.map(({ name, is_folder, files, bytes }) => (
          <li key={name}>
            <strong>{name}</strong>
            <span class="faint grow">
              {is_folder && `${counted(files, "file")}, `}
              {fileSize(bytes)}
            </span>
            <Button class="quiet" writes aria-label={`Take out ${name}`} action={() => discardUpload(name)}>
              Take out
            </Button>
          </li>
        ))}
      </ul>
      {more}
      <CutShort />
      <Sending />
      <div class={`drop-zone${isEmpty ? " large" : ""}${isOver ? " over" : ""}`}>
        <span>{isEmpty ? "Drop files or folders here" : "Drop more here"}</span>
        <div class="row">
          <Chooser isPrimary={isEmpty} />
          <Chooser isFolder />
        </div>
        {isEmpty && (
          <span class="faint small">
            {isOfPurchases.value
              ? "Tables with the same columns as before, or archives of them"
              : "Excel and CSV tables, PDF, Word, slides, mail, chats, JSON, plain text, or archives of them, of any size"}
          </span>
        )}
      </div>
    </section>
  );
}
