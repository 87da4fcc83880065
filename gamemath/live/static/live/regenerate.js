// A Regenerate button on each claim that NumPy alone can compute, and one for all on the ledger.
addEventListener("DOMContentLoaded", () => {
  "use strict";
  const live = window.gamemathLive;
  const { element, button } = live;
  const { claims } = live.site; // for each id, the package that it lacks here, or ""
  const regenerators = new Map(); // by id: a function that gives Python's reply
  const lacking = new Map();
  const count = (n) => `${n} claim${n === 1 ? "" : "s"}`;
  const links = (ids) => ids.flatMap((id, index) => [index ? ", " : "", element("a", { href: `#${id}` }, id)]);

  // Runs `work` on a click, unless it is still running. The button keeps the focus meanwhile.
  function startButton(words, activity, work) {
    const node = button(words, async () => {
      if (node.ariaDisabled === "true") return;
      node.ariaDisabled = "true";
      await work().catch(() => {}); // it has shown its own failure
      node.ariaDisabled = "false";
    });
    activity.node.addEventListener("click", () => node.focus());
    return node;
  }

  function offerOne(id, tools) {
    const result = element("span", { class: "regenerated" });
    async function regenerate(activity, ...progress) {
      result.textContent = "";
      result.dataset.same = "";
      try {
        const reply = await activity.ask({ claim: id }, ...progress);
        result.textContent = reply.text;
        result.dataset.same = reply.same;
        return reply;
      } catch (error) {
        result.textContent = error.message;
        throw error;
      }
    }
    const activity = live.activity();
    const start = startButton("Regenerate", activity, () => {
      result.role = "status"; // only now, or regenerating them all would read out every one
      return regenerate(activity);
    });
    start.classList.add("regenerate");
    start.ariaLabel = `Regenerate ${id}`;
    tools.append(start, activity.node, result);
    regenerators.set(id, regenerate);
  }

  async function regenerateAll(activity, result) {
    const different = [];
    let [done, addedUp] = [0, 0];
    result.textContent = "";
    try {
      for (const [id, regenerate] of regenerators) {
        const { same, stored } = await regenerate(activity, "Regenerating…", done / regenerators.size);
        if (!same) different.push(id);
        if (stored) addedUp += 1;
        done += 1;
      }
    } catch (error) {
      result.append(`${error.message} `);
    }
    result.append(`Regenerated ${done} of ${count(regenerators.size)}. The same as published: ${done - different.length}.`);
    if (different.length) result.append(" Not the same: ", ...links(different), ".");
    if (addedUp) result.append(` ${count(addedUp)} added up stored simulations, and did not run them again.`);
  }

  function whatIsLacking() {
    if (!lacking.size) return element("p", {}, "No claim needs a full install.");
    const packages = [...new Set(lacking.values())].join(", ");
    const summary = element("summary", {}, `A full install (${packages}) is needed for ${count(lacking.size)} more`);
    return element("details", {}, summary, element("p", {}, ...links([...lacking.keys()])));
  }

  for (const card of document.querySelectorAll(".claim[data-claim]")) {
    const id = card.dataset.claim;
    if (!Object.hasOwn(claims, id)) continue;
    const tools = card.querySelector(".tools") ?? card.appendChild(element("div", { class: "tools" }));
    if (claims[id]) {
      lacking.set(id, claims[id]);
      tools.append(element("span", { class: "regenerated" }, `Regenerating it needs a full install (${claims[id]}).`));
    } else {
      offerOne(id, tools);
    }
  }

  for (const host of document.querySelectorAll("[data-regenerate-all]")) {
    const activity = live.activity();
    const result = element("p", { role: "status" }, live.off && `Regenerating in the page is off, because ${live.off}.`);
    const words = `Regenerate ${count(regenerators.size)} in this browser`;
    const start = startButton(words, activity, () => regenerateAll(activity, result));
    start.disabled = Boolean(live.off);
    host.replaceChildren(element("div", { class: "state" }, start, activity.node), result, whatIsLacking());
  }
});
