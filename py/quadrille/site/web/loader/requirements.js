// Whether this browser can run Pyodide and the pages. docs/hosting.md names the oldest that can.

// A module whose one function type takes an `externref`.
const REFERENCE_TYPES = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 111, 0);

/** Whether Python can wait for the page, by JavaScript Promise Integration. */
export const canSuspend = () => "Suspending" in WebAssembly;

export function isSupported() {
  return (
    "WebAssembly" in window &&
    "Tag" in WebAssembly && // exceptions
    WebAssembly.validate(REFERENCE_TYPES) &&
    "DecompressionStream" in window &&
    CSS.supports("color", "color-mix(in srgb, red, red)") // stands for the age that Pyodide asks
  );
}
