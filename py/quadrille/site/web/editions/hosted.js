// What the editions behind a web server share. The builder puts one edition in the place of
// the module "edition". Each exports these three, and `begin`.

import { savesFolder } from "../page.js";
import { storeAt } from "../saves/store.js";

export const misplaced = location.protocol === "file:";

/** Resolves to the function that fetches one of the site's files. */
export const openSource = async () => fetch.bind(window);

/** Where the hub finds the games' saves. */
export const openStore = () => storeAt(savesFolder);
