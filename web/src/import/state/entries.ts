/** A file or a folder that the user has dropped or picked. Nothing is read until it is asked for. */
export type Entry = FileEntry | FolderEntry;

export interface FileEntry {
  name: string;
  file: () => Promise<File>;
}

export interface FolderEntry {
  name: string;
  children: () => Promise<Entry[]>;
}

/** What was dropped. It must be called during the drop event, after which the browser empties `items`. */
export function droppedEntries({ items }: DataTransfer): Entry[] {
  return [...items].flatMap((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return fromFileSystem(entry);
    return file ? fromFile(file) : [];
  });
}

/** What was picked. A folder's files come as one list, each with its path. */
export function pickedEntries(files: File[]): Entry[] {
  return nest(files.map((file) => ({ file, parts: (file.webkitRelativePath || file.name).split("/") })));
}

function nest(files: { file: File; parts: string[] }[]): Entry[] {
  const here: Entry[] = [];
  const folders = new Map<string, typeof files>();
  for (const { file, parts } of files) {
    const [name = "", ...rest] = parts;
    if (rest.length === 0) here.push(fromFile(file));
    else if (folders.has(name)) folders.get(name)?.push({ file, parts: rest });
    else folders.set(name, [{ file, parts: rest }]);
  }
  return [
    ...here,
    ...[...folders].map(([name, inside]) => ({ name, children: () => Promise.resolve(nest(inside)) })),
  ];
}

function fromFile(file: File): FileEntry {
  return { name: file.name, file: () => Promise.resolve(file) };
}

function fromFileSystem(entry: FileSystemEntry): Entry {
  const { name } = entry;
  if (entry.isDirectory) return { name, children: () => readFolder(entry as FileSystemDirectoryEntry) };
  return {
    name,
    file: () => new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
  };
}

/** A reader gives a folder's entries a batch at a time, and an empty batch at the end. */
async function readFolder(folder: FileSystemDirectoryEntry): Promise<Entry[]> {
  const reader = folder.createReader();
  const entries: Entry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return entries;
    entries.push(...batch.map(fromFileSystem));
  }
}
