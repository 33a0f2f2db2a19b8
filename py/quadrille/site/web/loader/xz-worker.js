// Unpacks one xz file, away from the page's thread. A message without a chunk ends a stream.

import { XzReadableStream } from "xz-decompress";

const packed = new ReadableStream({
  start(controller) {
    self.onmessage = ({ data: { chunk } }) => (chunk ? controller.enqueue(chunk) : controller.close());
  },
});

async function unpack() {
  const reader = new XzReadableStream(packed).getReader();
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    postMessage({ chunk: part.value });
  }
  postMessage({});
}

unpack().catch((error) => postMessage({ error: error.message }));
