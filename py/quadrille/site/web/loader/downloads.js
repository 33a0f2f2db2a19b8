// The big downloads: counting them, unpacking them, and knowing which went wrong.

import { address, page, savesFolder } from "../page.js";
import { arriving } from "./arriving.js";

/**
 * @typedef {object} Source How an edition gets at the site's files.
 * @property {typeof fetch} fetch
 * @property {Record<string, string>} [scripts] Where each script really is, if it is carried.
 */
/** @typedef {{ url: string, carried?: Blob, size?: number, cache: RequestCache, cacheName: string, type: string }} Job */

const UNPACKED = `quadrille:${savesFolder}:unpacked`;

export class Downloads {
  /** @type {Record<string, number>} Bytes so far, by path. */
  received = {};
  /** @type {Map<string, Blob>} What the service worker need not fetch again. */
  inHand = new Map();
  /** @type {Set<string>} */
  damaged = new Set();
  /** @type {Record<string, string>} A response hides why its stream failed. */
  faults = {};
  heardAt = performance.now();
  onProgress = () => {};

  /**
   * @param {Source} source
   * @param {Record<string, number>} sizes
   * @param {string[]} distrusted The paths to fetch past the HTTP cache.
   */
  constructor(source, sizes, distrusted = []) {
    this.source = source;
    this.sizes = sizes;
    this.distrusted = distrusted;
  }

  /**
   * Our own files are sound, so one that cannot be used did not arrive whole.
   * @param {string} path
   * @param {Error} cause
   * @returns {never}
   */
  blame(path, cause) {
    this.damaged.add(path);
    throw Object.assign(new Error(`${path}: ${this.faults[path] ?? cause.message}`), { isDownload: true });
  }

  /** The HTTP cache may hold these damaged, or would join a new request to their dead download. */
  suspects() {
    const isUnfinished = (/** @type {string} */ path) => (this.received[path] ?? 0) < this.sizes[path];
    return [
      ...this.damaged,
      ...Object.keys(this.sizes).filter((path) => path.endsWith(".bin") && isUnfinished(path)),
    ];
  }

  /** @param {string} path */
  async module(path) {
    const module = await import(address(path)).catch((error) => this.blame(path, error));
    this.note(path, {});
    return module;
  }

  /** @param {string} path A file as it is, an archive packed with deflate, or one packed with xz. */
  async bytes(path) {
    try {
      if (path.endsWith(".xz.bin")) return await (await this.unpacked(path)).arrayBuffer();
      const response = await this.source.fetch(address(path), { cache: this.cacheMode(path) });
      let body = arriving(response, this.sizes[path], (news) => this.note(path, news));
      if (!path.endsWith(".whl.bin")) body = body.pipeThrough(new DecompressionStream("deflate"));
      return await new Response(body).arrayBuffer();
    } catch (error) {
      this.blame(path, /** @type {Error} */ (error));
    }
  }

  /**
   * An xz file's content, as it streams.
   * @param {string} path
   * @param {() => void} onArrived Called when it no longer needs the line.
   */
  async unpacked(path, type = "application/zip", onArrived = () => {}) {
    const [url, cache, size] = [address(path), this.cacheMode(path), this.sizes[path]];
    const kept = await (async () => caches.match(url, { cacheName: UNPACKED }))().catch(() => {});
    if (kept && cache !== "reload") {
      this.note(path, { bytes: size });
      onArrived();
      return kept;
    }
    const { scripts } = this.source;
    const carried = scripts && (await (await this.source.fetch(url)).blob());
    const worker = new Worker(scripts?.[address(page.urls.xz)] ?? address(page.urls.xz));
    worker.postMessage({ url, carried, size, cache, cacheName: UNPACKED, type });
    const body = new ReadableStream({
      start: (controller) => {
        /** @param {string} why */
        const giveUp = (why) => {
          this.faults[path] = why;
          controller.error(new Error(why));
        };
        worker.onerror = (event) => {
          event.preventDefault();
          giveUp(`${page.urls.xz} could not be run`);
        };
        worker.onmessage = ({ data }) => {
          if (data.error) giveUp(data.error);
          else if (data.chunk) controller.enqueue(data.chunk);
          else if (data.isDone) controller.close();
          else this.note(path, data);
          if (data.whole) onArrived();
        };
      },
    });
    return new Response(body, { headers: { "Content-Type": type } });
  }

  /**
   * @param {string} path
   * @returns {RequestCache}
   */
  cacheMode(path) {
    return this.distrusted.includes(path) ? "reload" : "default";
  }

  /**
   * @param {string} path
   * @param {{ bytes?: number, whole?: Blob }} news
   */
  note(path, { bytes = 0, whole }) {
    this.received[path] = (this.received[path] ?? 0) + bytes;
    if (whole) this.inHand.set(path, whole);
    this.heardAt = performance.now();
    this.onProgress();
  }
}
