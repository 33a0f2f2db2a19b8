// What the editions behind a web server share. The builder puts one edition in the place of
// the module "edition". Each exports these four, `begin` for a game, and `beginHub`.

import { downloadNow } from "../files/get-file.js";
import { address, savesFolder } from "../page.js";
import { storeAt } from "../saves/store.js";

export const misplaced = location.protocol === "file:";

/** @returns {Promise<import("../loader/start-python.js").Source>} */
export const openSource = async () => ({
  fetch: fetch.bind(window),
  readNow: (path) => downloadNow(address(path)),
});

/** Where the hub finds the games' saves. */
export const openStore = () => storeAt(savesFolder);

export function afterLoad() {}
