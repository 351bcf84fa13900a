// Choosing a move of Hobbs's walk marks its path and its proposals in the tree. The listener serves later cards too.
document.addEventListener("click", (event) => {
  const move = event.target.closest(".account .moves button");
  if (!move) return;
  const card = move.closest(".account");
  card.querySelectorAll(".moves button").forEach((button) => button.setAttribute("aria-pressed", button === move));
  card.querySelectorAll(".traced").forEach((node) => node.classList.remove("traced"));
  const figure = card.querySelector(`figure[data-sentence="${move.dataset.sentence}"]`);
  if (!figure) return;
  const nodes = figure.querySelectorAll("g");
  const traced = `${move.dataset.path} ${move.dataset.met}`.split(" ").filter(Boolean).map((place) => nodes[place]);
  traced.forEach((node) => node.classList.add("traced"));
  const frame = figure.querySelector(".scrolls");
  const last = traced.at(-1)?.querySelector("text");
  if (last) frame.scrollLeft = last.getAttribute("x") - frame.clientWidth / 2;
});
