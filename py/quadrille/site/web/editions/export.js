// The zip for itch.io and plain file hosts. Each upload may get a new path, so it installs no worker.

export { offerSharedSaves as beforeLoad } from "../saves/shared-saves.js";
export * from "./hosted.js";

export function init() {}
export function initHub() {}
