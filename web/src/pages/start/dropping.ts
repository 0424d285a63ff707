// Files as they come from a drop or from a chooser, each with its path inside what was given.
export interface NamedFile {
  name: string;
  file: File;
}

export function hasFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes("Files") ?? false;
}

/** A browser leaves the page for a file that nothing takes. */
export function ignoreStrayDrops(): void {
  for (const type of ["dragover", "drop"] as const) {
    addEventListener(type, (event) => hasFiles(event) && event.preventDefault());
  }
}

/** Such as .git and .DS_Store, which an import of a folder passes over too. */
function isHidden(path: string): boolean {
  return path.includes("/.");
}

async function walk(entry: FileSystemEntry, path: string, found: NamedFile[]): Promise<void> {
  if (isHidden(path)) return;
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, () => reject(new Error(`“${path}” cannot be read.`))),
    );
    found.push({ name: path, file });
    return;
  }
  // A folder comes a batch at a time, until an empty one.
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return;
    await Promise.all(batch.map((each) => walk(each, `${path}/${each.name}`, found)));
  }
}

export async function droppedFiles(transfer: DataTransfer): Promise<NamedFile[]> {
  // The items are gone after the first `await`.
  const items = [...transfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const found: NamedFile[] = [];
  for (const { entry, file } of items) {
    if (entry?.isDirectory) await walk(entry, entry.name, found);
    else if (file) found.push({ name: file.name, file });
  }
  return found;
}

export function chosenFiles(list: FileList | null): NamedFile[] {
  return [...(list ?? [])]
    .map((file) => ({ name: file.webkitRelativePath || file.name, file }))
    .filter(({ name }) => !isHidden(name));
}
