// What every page needs: anchors that land in view, the switch that shows the code, tables that fit,
// drawers that close, and printing.
(() => {
  "use strict";

  const root = document.documentElement;
  const article = document.querySelector("article.bd-article");

  // Anchors. Maths, explorers and tables change size after loading, so the target is held in view
  // until the reader does something.
  let held = null;
  const hold = () => held?.scrollIntoView({ behavior: "instant", block: "start" });

  function idOf(hash) {
    try {
      return decodeURIComponent(hash.slice(1));
    } catch {
      return hash.slice(1); // a stray % is part of the name
    }
  }

  function reveal(hash) {
    const target = document.getElementById(idOf(hash));
    for (let fold = target?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    return article.contains(target) ? target : null;
  }

  const arrived = reveal(location.hash);
  if (arrived && performance.getEntriesByType("navigation")[0]?.type !== "back_forward") held = arrived;
  new ResizeObserver(hold).observe(article);
  addEventListener("load", hold);
  addEventListener("hashchange", () => reveal(location.hash));
  for (const kind of ["wheel", "touchstart", "pointerdown", "keydown", "input", "focusin", "popstate"]) {
    addEventListener(kind, ({ target }) => kind === "focusin" && target === held || (held = null), { passive: true, capture: true });
  }
  // Dragging the scroll bar sends none of those events.
  addEventListener("load", () => setTimeout(() => (held = null), 3000));

  // An old address may name something that has moved to another chapter of the same article.
  function followMoved() {
    const id = idOf(location.hash);
    if (!id || document.getElementById(id)) return;
    const script = document.createElement("script"); // a page opened from disk may not fetch
    script.src = `${root.dataset.content_root}_static/anchors.js`; // written by moved.py
    script.onload = () => {
      const here = DOCUMENTATION_OPTIONS.pagename;
      const chapters = script.articles.find((each) => Object.hasOwn(each, here)) ?? {};
      const page = Object.keys(chapters).find((other) => other !== here && chapters[other].includes(id));
      if (page) location.replace(`${root.dataset.content_root}${page}.html${location.search}${location.hash}`);
    };
    document.head.append(script);
  }
  followMoved();
  addEventListener("hashchange", followMoved);

  // One switch opens every fold and marks every tie. What the reader was looking at stays put.
  const folds = article.querySelectorAll(".fold:not(.solution)");
  const showCode = Object.assign(document.createElement("button"), { type: "button", className: "show-code", textContent: "Show code", ariaPressed: "false" });
  showCode.addEventListener("click", () => {
    const blocks = article.querySelectorAll("section > :not(section, .fold)");
    const reading = [...blocks].find((block) => block.getBoundingClientRect().bottom > innerHeight / 3);
    const before = reading?.getBoundingClientRect().top;
    const shown = root.classList.toggle("showing-code");
    showCode.ariaPressed = String(shown);
    for (const fold of folds) fold.open = shown;
    if (reading && scrollY) scrollBy(0, reading.getBoundingClientRect().top - before);
  });
  if (folds.length) document.querySelector(".article-header-buttons")?.prepend(showCode);

  document.addEventListener("click", ({ target }) => {
    const link = target.closest("a[href^='#']");
    if (!link) return;
    link.closest("dialog")?.close();
    reveal(link.hash);
  });

  // A table that is too wide is restacked, so that each row shows its name and all its values.
  function fit(box) {
    const table = box.querySelector("table");
    table.classList.remove("stacked");
    if (table.tHead?.rows.length !== 1) return;
    const labels = [...table.tHead.rows[0].cells].map((cell) => cell.textContent.trim());
    for (const row of table.tBodies[0]?.rows ?? []) {
      for (const cell of row.cells) cell.dataset.label = labels[cell.cellIndex] ?? "";
      row.cells[0].classList.toggle("counted", /^\d/.test(row.cells[0].textContent)); // it needs its label
    }
    table.classList.toggle("stacked", box.scrollWidth > box.clientWidth + 1);
  }

  const widths = new WeakMap();
  const resized = new ResizeObserver((entries) => {
    for (const { target: box, contentRect } of entries) {
      if (widths.get(box) === contentRect.width) continue;
      widths.set(box, contentRect.width);
      requestAnimationFrame(() => fit(box)); // resizing inside the observer would call it again
    }
  });
  function keepFitted(box) {
    if (!box.querySelector("table")) return;
    fit(box);
    resized.observe(box);
  }
  article.querySelectorAll(".data, .pst-scrollable-table-container").forEach(keepFitted);
  article.addEventListener("newtable", ({ target }) => keepFitted(target)); // from Edit and run

  // The keyboard reaches whatever can still scroll sideways. The theme sees to only some of it.
  const scrollers = new ResizeObserver((entries) => {
    for (const { target } of entries) if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
  });
  for (const block of article.querySelectorAll("div.math, pre, .data")) scrollers.observe(block);

  // Paper is white, whichever theme is on the screen.
  let onScreen = null;
  function printing(starts) {
    if (starts) {
      onScreen ??= root.dataset.theme;
      root.dataset.theme = "light";
    } else if (onScreen) {
      root.dataset.theme = onScreen;
      onScreen = null;
    }
  }
  addEventListener("beforeprint", () => printing(true));
  addEventListener("afterprint", () => printing(false));
  matchMedia("print").addEventListener("change", ({ matches }) => printing(matches));
})();
