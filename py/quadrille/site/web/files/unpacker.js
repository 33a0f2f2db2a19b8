// Unpacks xz files in turn as they stream, in a worker that lasts while there are any.
// The page does the fetching and caching: in WebKit a worker's fetch misses the offline cache.

/**
 * @param {string} script The worker's. It comes in the page, so that the worker can begin at once.
 * Chromium may also lose a worker that has an address, if the site updates just then.
 */
export function makeUnpacker(script) {
  /** @type {Worker | undefined} */
  let worker;
  /** @type {Set<(why?: string) => void>} For each file under way, the function that ends it. */
  const jobs = new Set();

  /** It takes a moment, so call this as soon as there will be a file. */
  function start() {
    worker ??= new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
    worker.onerror = (event) => {
      event.preventDefault();
      for (const end of jobs) end("its unpacker could not be run");
    };
    return worker;
  }

  /** @param {Response} packed */
  function unpack(packed) {
    const { port1: port, port2 } = new MessageChannel();
    start().postMessage(null, [port2]);
    async function feed() {
      const reader = packed.body?.getReader();
      for (let part = await reader?.read(); part?.value; part = await reader?.read())
        port.postMessage({ chunk: part.value });
    }
    const unpacked = new ReadableStream({
      start(controller) {
        /** @param {string} [why] */
        const end = (why) => {
          if (!jobs.delete(end)) return;
          port.onmessage = null;
          if (!jobs.size) {
            worker?.terminate();
            worker = undefined;
          }
          if (why) controller.error(new Error(why));
          else controller.close();
        };
        jobs.add(end);
        port.onmessage = ({ data }) => (data.chunk ? controller.enqueue(data.chunk) : end(data.error));
        feed().then(
          () => port.postMessage({}),
          (error) => {
            port.postMessage({ error: error.message }); // or the next file would wait for ever
            end(error.message);
          },
        );
      },
    });
    return new Response(unpacked);
  }

  return { start, unpack };
}
