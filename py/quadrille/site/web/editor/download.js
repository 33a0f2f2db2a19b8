// Hands the program's files to the visitor: one as it is, or several in a zip.

import { zipSync } from "fflate";

/** @type {(slug: string, files: [string, Uint8Array<ArrayBuffer>][]) => void} */
export function download(slug, files) {
  const [name, bytes] = files.length === 1 ? files[0] : [`${slug}.zip`, zipSync(Object.fromEntries(files))];
  const blob = new Blob([/** @type {BlobPart} */ (bytes)], { type: "application/octet-stream" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name }).click();
}
