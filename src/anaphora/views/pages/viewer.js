"use strict";
// Listeners sit on the document, so they serve any number of results, also ones that are added later.
{
  const unmark = (result, name) => result.querySelectorAll(`.${name}`).forEach((marked) => marked.classList.remove(name));
  const quoted = (mention) => `“${mention.textContent.replace(/\s+/g, " ").slice(0, 80)}”`;

  const show = (mention) => {
    const result = mention.closest(".result");
    unmark(result, "current");
    unmark(result, "antecedent");
    mention.classList.add("current");
    const antecedents = (mention.dataset.a?.split(" ") ?? []).map((id) => result.querySelector(`[data-m="${id}"]`));
    antecedents.forEach((antecedent) => antecedent.classList.add("antecedent"));
    const name = result.querySelector(`nav [data-e="${mention.dataset.e}"] b`)?.textContent;
    const entity = `entity ${mention.dataset.e}${name ? `, ${name}` : ""}`;
    result.querySelector("output").textContent = antecedents.length
      ? `${quoted(mention)} → ${antecedents.map(quoted).join(" + ")} (${entity}). ${mention.dataset.n}`
      : `${quoted(mention)} is ${entity}.`;
  };

  const filter = (result, entity) => {
    const chosen = result.dataset.chosen === entity ? "" : entity;
    result.dataset.chosen = chosen;
    unmark(result, "chosen");
    result.querySelectorAll("nav button").forEach((button) => button.setAttribute("aria-pressed", button.dataset.e === chosen));
    const mentions = [...result.querySelectorAll(`.text [data-e="${chosen}"]`)];
    mentions.forEach((mention) => mention.classList.add("chosen"));
    const kept = new Set(mentions.map((mention) => mention.closest("p")));
    result.querySelectorAll(".text p").forEach((passage) => (passage.hidden = Boolean(chosen) && !kept.has(passage)));
    result.querySelector("output").textContent = chosen
      ? `Showing the passages that mention entity ${chosen}. Choose it again to see all.`
      : "Showing the whole text.";
  };

  const step = (result, by) => {
    const mentions = [...result.querySelectorAll(result.dataset.chosen ? ".text .chosen" : ".text span")];
    const next = mentions[Math.max(0, mentions.indexOf(result.querySelector(".current")) + by)];
    if (next) {
      show(next);
      next.scrollIntoView({ block: "center" });
    }
  };

  document.addEventListener("pointerover", (event) => {
    const mention = event.target.closest(".text span");
    if (mention) show(mention);
  });
  document.addEventListener("click", (event) => {
    const target = event.target.closest(event.detail > 1 ? ".result [data-e]" : ".result nav button");
    if (target) filter(target.closest(".result"), target.dataset.e);
  });
  document.addEventListener("keydown", (event) => {
    const result = event.target.closest(".result");
    if (!result) return;
    const by = event.target.matches(".text") && { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    const current = event.target.matches(".text") && result.querySelector(".current");
    if (by) step(result, by);
    else if (event.key === "Enter" && current) filter(result, current.dataset.e);
    else if (event.key === "Escape") filter(result, "");
    else return;
    event.preventDefault();
  });
}
