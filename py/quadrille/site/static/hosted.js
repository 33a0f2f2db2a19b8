// The editions behind a web server.

const misplaced = location.protocol === "file:";

// Resolves to the function that fetches one of the site's files.
const openSource = async () => fetch.bind(window);
