// Lights up whatever shares a key with the thing pointed at. One copy serves a whole notebook.
(() => {
  if (window.neurosymLights) return;
  window.neurosymLights = true;
  const POINTABLE = ".ns [data-group] [tabindex]";
  const keysOf = (text) => (text || "").split(" ").filter(Boolean);

  function isInSight(element) {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
  }

  // In a tall graph the words may have scrolled away, so they are shown beside it.
  function peek(source, scope) {
    const words = [...scope.querySelectorAll(".ns-clause.ns-lit, .ns-number.ns-lit")];
    const clauses = new Set(words.map((element) => element.closest(".ns-clause")));
    const unseen = [...clauses].filter((clause) => !isInSight(clause));
    const note = source.closest(".ns-view")?.querySelector(".ns-peek");
    if (!note || !unseen.length || !source.matches(".ns-box")) return;
    note.replaceChildren(...unseen.map((clause) => clause.firstElementChild.cloneNode(true)));
    note.hidden = false;
  }

  function light(source) {
    for (const lit of document.querySelectorAll(".ns-lit")) lit.classList.remove("ns-lit");
    for (const note of document.querySelectorAll(".ns-peek")) {
      note.hidden = true;
      note.replaceChildren();
    }
    const scope = source?.closest("[data-scope]");
    if (!scope) return;
    const keys = [...keysOf(source.dataset.links), ...keysOf(source.dataset.also)];
    source.classList.add("ns-lit");
    for (const other of scope.querySelectorAll("[data-links]")) {
      const isLinked = keysOf(other.dataset.links).some((key) => keys.includes(key));
      if (isLinked && other.closest("[data-scope]") === scope) other.classList.add("ns-lit");
    }
    peek(source, scope);
  }

  const pointable = (element) => element?.closest?.(POINTABLE);
  document.addEventListener("pointermove", (event) => {
    if (!event.target.closest?.(".ns") && !document.querySelector(".ns-lit")) return;
    light(pointable(event.target) || pointable(document.activeElement));
  });
  document.addEventListener("focusin", (event) => light(pointable(event.target)));
  document.addEventListener("focusout", () => light(null));

  // The text, the graph and the steps are one tab stop each; arrow keys move within them.
  document.addEventListener("keydown", (event) => {
    const current = pointable(event.target);
    if (!current || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape") return light(null);
    const items = [...current.closest("[data-group]").querySelectorAll("[tabindex]")];
    const at = items.indexOf(current);
    const moves = { ArrowDown: at + 1, ArrowRight: at + 1, ArrowUp: at - 1, ArrowLeft: at - 1 };
    const next = items[{ ...moves, Home: 0, End: items.length - 1 }[event.key]];
    if (!next) return;
    event.preventDefault();
    event.stopPropagation();
    for (const item of items) item.setAttribute("tabindex", item === next ? 0 : -1);
    next.focus();
    light(next);
  }, true);
})();
