import { Zip, ZipPassThrough } from "fflate";

/** @param {[string, Uint8Array][]} files They are not compressed, which would add to every page. */
export function zip(files) {
  /** @type {Uint8Array[]} */
  const chunks = [];
  const archive = new Zip((_, chunk) => chunks.push(chunk));
  for (const [name, bytes] of files) {
    const file = new ZipPassThrough(name);
    archive.add(file);
    file.push(bytes, true);
  }
  archive.end();
  return chunks;
}
