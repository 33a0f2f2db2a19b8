// Unpacks xz files in turn, away from the page's thread. Each comes and goes through its own port,
// where a message without a chunk ends the stream.

import { XzReadableStream } from "xz-decompress";

/** @param {MessagePort} port */
async function unpack(port) {
  const packed = new ReadableStream({
    start(controller) {
      port.onmessage = ({ data: { chunk, error } }) => {
        if (chunk) controller.enqueue(chunk);
        else if (error) controller.error(new Error(error));
        else controller.close();
      };
    },
  });
  const reader = new XzReadableStream(packed).getReader();
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    port.postMessage({ chunk: part.value }, [part.value.buffer]);
  }
  port.postMessage({});
}

self.onmessage = ({ ports: [port] }) =>
  unpack(port).catch((error) => port.postMessage({ error: error.message }));
