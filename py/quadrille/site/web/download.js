// Hands files to the visitor: one as it is, or several in a zip.

/** @type {(zipName: string, files: [string, Uint8Array][]) => Promise<void>} */
export async function download(zipName, files) {
  const { zip } = await import("./zip.js"); // bundled, but run only now: fflate builds tables as it loads
  const [name, parts] =
    files.length === 1 ? [files[0][0].replace(/.*\//, ""), [files[0][1]]] : [`${zipName}.zip`, zip(files)];
  const blob = new Blob(/** @type {BlobPart[]} */ (parts), { type: "application/octet-stream" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name }).click();
}
