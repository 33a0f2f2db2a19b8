// A tab for each module.

/**
 * @param {HTMLElement} list
 * @param {string[]} names
 * @param {(name: string) => void} onSelect
 * @returns {(selected: string, isEdited: (name: string) => boolean) => void} Draws them.
 */
export function createTabs(list, names, onSelect) {
  const tabs = names.map((name, index) => {
    const tab = list.appendChild(Object.assign(document.createElement("button"), { textContent: name }));
    tab.setAttribute("role", "tab");
    tab.addEventListener("click", () => onSelect(name));
    tab.addEventListener("keydown", ({ key }) => {
      const next = { ArrowLeft: index - 1, ArrowRight: (index + 1) % names.length, Home: 0, End: -1 }[key];
      if (next === undefined) return;
      tabs.at(next)?.click();
      tabs.at(next)?.focus();
    });
    return tab;
  });
  return (selected, isEdited) =>
    tabs.forEach((tab, index) => {
      const name = names[index];
      tab.tabIndex = name === selected ? 0 : -1;
      tab.setAttribute("aria-selected", String(name === selected));
      tab.setAttribute("aria-label", isEdited(name) ? `${name}, ${list.dataset.edited}` : name);
      tab.classList.toggle("edited", isEdited(name));
    });
}
