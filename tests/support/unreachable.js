// Lists the controls that something lies on, even once they are scrolled to.
() => [...document.querySelectorAll(":is(button, a):not(#world *)")].filter((control) => {
  const modal = document.querySelector(":modal");
  if (!control.checkVisibility({ visibilityProperty: true }) || (modal && !modal.contains(control))) return false;
  control.scrollIntoView({ block: "center" });
  const box = control.getBoundingClientRect();
  return [0.15, 0.5, 0.85].some((share) =>
    !control.contains(document.elementFromPoint(box.left + box.width / 2, box.top + box.height * share)));
}).map((control) => control.id || control.ariaLabel || control.textContent)
