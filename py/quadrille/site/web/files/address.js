/**
 * The one spelling of a file's address, whatever characters are in its name.
 * @param {string} path
 * @param {URL} folder
 */
export const addressOf = (path, folder) => new URL(path.replace(/[%#?\\]/g, encodeURIComponent), folder).href;
