import { isIgnored, type Picked, tooMuch } from "./upload";
import { MOST_FILES } from "./workspace";

/** Lists the files of a drop. It must be called while the event is being handled. */
export async function droppedFiles(transfer: DataTransfer): Promise<Picked[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return chosenFiles(transfer.files);
  const picked: Picked[] = [];
  for (const entry of entries) await collect(entry, picked);
  return picked;
}

export function chosenFiles(files: FileList): Picked[] {
  return [...files].map((file) => ({ name: file.webkitRelativePath || file.name, content: file }));
}

async function collect(entry: FileSystemEntry, picked: Picked[]): Promise<void> {
  // Far more than can be taken, even after state files and the like are left out.
  if (picked.length > 2 * MOST_FILES) throw tooMuch();
  const name = entry.fullPath.slice(1);
  if (isIgnored(entry.name)) {
    picked.push({ name, content: new Blob() });
  } else if (entry.isFile) {
    const content = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    picked.push({ name, content });
  } else {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const nextBatch = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
      for (const child of batch) await collect(child, picked);
    }
  }
}
