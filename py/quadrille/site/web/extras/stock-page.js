// Runs first on a page written for stock PyScript, to keep our parts out of that page's way.

const template = /** @type {HTMLTemplateElement} */ (document.getElementById("quadrille-shell"));
const host = document.createElement("quadrille-shell");
const script = /** @type {HTMLElement} */ (document.currentScript);
host.attachShadow({ mode: "open" }).append(template.content, script.previousElementSibling ?? "");
document.documentElement.append(host);
template.remove();
script.remove();
(document.querySelector("main") ?? document.body).setAttribute("aria-busy", "true");

for (const step of ["ready", "done"]) {
  addEventListener(`py:${step}`, ({ target }) =>
    target?.dispatchEvent(new Event(`mpy:${step}`, { bubbles: true })),
  );
}
addEventListener("py:ready", () => document.querySelector("mpy-config")?.remove());
