// Edit and run: the text box that takes the place of a cell's code.
(() => {
  "use strict";
  const live = window.gamemathLive;
  const { element, button } = live;

  function nameOf(cell, host, number) {
    if (cell.exercise) return `Your answer to the exercise, cell ${number}`;
    return host.matches(".tag_parameters") ? "Parameters" : `Code, cell ${number}`;
  }

  // Makes the code in `host` editable. The text box lies over the published code, which keeps its
  // colours until the box is used, and over a hidden copy of its own text, which gives it its height.
  live.editor = (cell, host, number, { code, edit, run }) => {
    const input = host.querySelector(".cell_input");
    const box = element("textarea", {
      "aria-label": nameOf(cell, host, number),
      placeholder: cell.exercise && "# Your answer. It can use every name from the cells above.",
      rows: 1,
      spellcheck: "false",
      autocapitalize: "off",
      autocomplete: "off",
      autocorrect: "off",
      input: () => changed(),
      keydown(event) {
        if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
        event.preventDefault();
        run();
      },
    });
    const colours = [...(input.querySelector(".highlight pre")?.cloneNode(true).childNodes ?? [])];
    const coloured = element("div", { class: "coloured highlight", "aria-hidden": "true" }, ...colours);
    const sizer = element("div", { class: "sizer" });
    const tools = element("div", { class: "cell-tools" }, element("span", {}, cell.exercise ? "" : "Edited"), button("Run", run));
    const node = element("div", { class: "editor tex2jax_ignore mathjax_ignore" }, element("div", { class: "layers" }, coloured, sizer, box), tools);

    function draw() {
      sizer.textContent = `${box.value} `; // the space keeps an empty last line
      node.classList.toggle("edited", box.value !== cell.source);
    }
    function changed() {
      draw();
      edit(box.value);
    }

    // Puts the caret in the box, and selects a line if one is given, counted from 1.
    function focus(line) {
      for (let fold = node.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
      box.focus();
      if (!line) return;
      const lines = box.value.split("\n");
      const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
      box.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
    }

    box.value = code;
    draw();
    input.append(node);
    return { box, host, focus, remove: () => node.remove() };
  };
})();
