// What the editions behind a web server share. The builder puts one edition in the place of
// the module "edition". Each exports what this does, with `init` for a game, and `initHub`.

import { downloadSync } from "../files/download.js";
import { address, savesFolder } from "../page.js";
import { storeAt } from "../saves/store.js";

export const isOpenedFromDisk = location.protocol === "file:";

/** @returns {Promise<import("../loader/downloads.js").Source>} */
export const openSource = async () => ({
  fetch: fetch.bind(window),
  readSync: (path) => downloadSync(address(path)),
});

/** Where the hub finds the games' saves. */
export const openStore = () => storeAt(savesFolder);

export async function beforeLoad() {}
export function afterLoad() {}
