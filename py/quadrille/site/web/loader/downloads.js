// The big downloads: counting them, unpacking them, and knowing which went wrong.

import { address, page } from "../page.js";
import { arriving } from "./arriving.js";
import { keptUnpacked, Unpacker } from "./unpacking.js";

/**
 * @typedef {object} Source How an edition gets at the site's files.
 * @property {typeof fetch} fetch
 * @property {boolean} [isFirstVisit] Nothing is kept then, and asking would delay the downloads.
 * @property {Record<string, string>} [scripts] Where each script really is, if it is carried.
 */

export class Downloads {
  /** @type {Record<string, number>} Bytes so far, by path. */
  received = {};
  /** @type {Map<string, Blob>} What the service worker need not fetch again. */
  inHand = new Map();
  /** @type {Set<string>} */
  damaged = new Set();
  /** @type {Record<string, string>} A response hides why its stream failed. */
  faults = {};
  /** @type {Map<string, Promise<ArrayBuffer>>} What the hub asked for on a game's behalf. */
  begun = new Map();
  /** @type {Map<string, Response>} What was unpacked, until there is time to store it. */
  toKeep = new Map();
  /** It serves all but the biggest file, as starting a worker costs more than a small one. */
  unpacker = new Unpacker();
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

  /** @param {string[]} paths */
  begin(paths, sizes = {}) {
    this.sizes = { ...this.sizes, ...sizes };
    this.begun = new Map(paths.map((path) => [path, this.bytes(path)]));
    return Promise.allSettled(this.begun.values());
  }

  /** @param {string} path A file as it is, an archive packed with deflate, or one packed with xz. */
  async bytes(path) {
    try {
      if (path.endsWith(".xz.bin")) return await (await this.unpacked(path)).arrayBuffer();
      let body = await this.stream(path);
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
  async unpacked(path, unpacker = this.unpacker, onArrived = () => {}) {
    const [url, xz] = [address(path), address(page.urls.xz)];
    const mayBeKept = !this.source.isFirstVisit && !this.distrusted.includes(path);
    const kept = mayBeKept && (await keptUnpacked(url).catch(() => {})); // storage may be denied
    if (kept) {
      this.note(path, { bytes: this.sizes[path] });
      onArrived();
      return kept;
    }
    const body = unpacker.unpack(this.stream(path, onArrived), this.source.scripts?.[xz] ?? xz, (why) => {
      this.faults[path] = why;
    });
    const response = new Response(body);
    this.toKeep.set(url, response.clone());
    return response;
  }

  /** @param {string} path */
  async stream(path, onArrived = () => {}) {
    const cache = this.distrusted.includes(path) ? "reload" : "default";
    return arriving(await this.source.fetch(address(path), { cache }), this.sizes[path], (news) => {
      this.note(path, news);
      if (news.whole) onArrived();
    });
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
