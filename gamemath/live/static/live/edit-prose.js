// Edit and run: the text, with the reader's numbers in it.
// Python decides what each sentence now says. This only hands it the text as Markdown, and marks
// the page with its answer.
(() => {
  "use strict";
  const live = window.gamemathLive;
  const { element } = live;
  const article = document.querySelector("article.bd-article");
  const BLOCK = "p, h1, h2, h3, h4, h5, h6, dt, caption, div";

  // A block as pieces of Markdown, each with the node that it stands for. `ties` is used up in order.
  function* pieces(parent, ties) {
    for (const node of parent.childNodes) {
      if (node instanceof Text) yield { node, text: node.data.replace(/[[\]*`<]/g, "·").replace(/\s/g, " ") };
      else if (!(node instanceof Element)) continue;
      else if (node.matches("a.tie")) yield { node, text: ties.shift(), isTie: true };
      else if (node.matches(".math, code, .headerlink")) yield { node, text: "…" };
      else if (node.matches("strong")) yield* [{ text: "**" }, ...pieces(node, ties), { text: "**" }];
      else yield* pieces(node, ties);
    }
  }

  // Takes from `rest` the pieces of its first sentence, splitting a piece of text where that ends.
  function takeSentence(rest, length) {
    const taken = [];
    while (length > 0 && rest.length) {
      const piece = rest.shift();
      if (piece.node instanceof Text && piece.text.length > length) {
        rest.unshift({ node: piece.node.splitText(length), text: piece.text.slice(length) });
      }
      taken.push(piece);
      length -= piece.text.length;
    }
    return taken.filter(({ node }) => node);
  }

  function rewrite(link, words) {
    link.title = `Yours. Published: ${link.textContent}`;
    const inner = link.querySelector("strong, em") ?? link;
    inner.replaceChildren(element("mark", { class: "yours" }, words));
  }

  // The sentence keeps its published words, struck out, with the reader's value after each number.
  function withdraw(sentence, changed) {
    let struck;
    for (const { node } of sentence) {
      struck = element("s", { class: "withdrawn" });
      node.replaceWith(struck);
      struck.append(node);
    }
    const label = element("span", { class: "no-longer", tabindex: -1 }, "no longer holds");
    struck.after(label, " ");
    for (const { node, words, now } of changed) {
      if (words || now) node.parentNode.after(" ", element("mark", { class: "yours now" }, `now ${words || now}`));
    }
    return label;
  }

  // `ties` is the Markdown of every tie on the page, in order.
  live.prose = (ties) => {
    const blocks = new Map(); // the Markdown of the ties of each block that has any
    article.querySelectorAll("a.tie").forEach((link, place) => {
      const block = link.closest(BLOCK);
      blocks.set(block, [...(blocks.get(block) ?? []), ties[place]]);
    });
    const piecesOf = (block) => [...pieces(block, [...blocks.get(block)])];
    const passages = [...blocks.keys()].map((block) => piecesOf(block).map(({ text }) => text).join(""));
    const changes = live.changes();

    // `followed` is Python's answer to `passages`, and `pending` names the results that were not run.
    // Returns how many numbers are now the reader's, and the label of each withdrawn sentence.
    function show(followed, pending) {
      changes.undo();
      const found = { numbers: 0, withdrawn: [] };
      [...blocks.keys()].forEach((block, place) => {
        const sentences = followed?.[place] ?? [];
        if (sentences.some((sentence) => sentence.changes.some(Boolean))) {
          changes.draft(block);
          const rest = piecesOf(block);
          for (const { text, changes: each } of sentences) {
            const sentence = takeSentence(rest, text.length);
            const links = sentence.filter(({ isTie }) => isTie);
            const changed = links.flatMap(({ node }, place) => (each[place] ? [{ node, ...each[place] }] : []));
            if (changed.every(({ words }) => words)) {
              for (const { node, words } of changed) rewrite(node, words);
              found.numbers += changed.length;
            } else {
              found.withdrawn.push(withdraw(sentence, changed));
            }
          }
        }
        for (const link of block.querySelectorAll("a.tie")) {
          if (pending.has(link.hash.slice(1))) changes.mark(link, "not-run");
        }
      });
      return found;
    }
    return { passages, show, clear: changes.undo };
  };
})();
