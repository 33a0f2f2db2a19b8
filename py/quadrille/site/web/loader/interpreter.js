// PyScript's `interpreter` setting names this module. It hands over the Pyodide that the page's
// loader has already started (see load-game.js).

/** @type {(pyodide: Promise<any>) => void} */
export let provide;
const started = new Promise((resolve) => {
  provide = resolve;
});

export const version = "quadrille";

/** @param {Record<"stdout" | "stderr", (line: string) => void>} output */
export async function loadPyodide({ stdout, stderr }) {
  const pyodide = await started;
  pyodide.setStdout({ batched: stdout });
  pyodide.setStderr({ batched: stderr });
  return pyodide;
}
