// Whether this browser can run Pyodide and the pages. docs/hosting.md names the oldest that can.

export function isSupported() {
  return Boolean(window.WebAssembly && window.DecompressionStream);
}
