/**
 * A response's body, which fails unless it has its full `size`. `tell` hears of each part's
 * `bytes`, and at the end gets the `whole`.
 * @param {Response} response
 * @param {number | undefined} size
 * @param {(news: { bytes?: number, whole?: Blob }) => void} tell
 */
export function arriving(response, size, tell) {
  if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
  const reader = response.body.getReader();
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const parts = [];
  return new ReadableStream({
    // It reads on regardless of its own reader, so that a download never waits for unpacking.
    start(controller) {
      (async () => {
        for (let part = await reader.read(); !part.done; part = await reader.read()) {
          parts.push(part.value);
          controller.enqueue(part.value);
          tell({ bytes: part.value.length });
        }
        const whole = new Blob(parts, { type: response.headers.get("Content-Type") ?? "" });
        if (size !== undefined && whole.size !== size) throw new Error("it was cut short");
        tell({ whole });
        controller.close();
      })().catch((error) => controller.error(error));
    },
  });
}
