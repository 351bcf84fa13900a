// The server escapes all text in the fragments that it sends.
document.addEventListener("DOMContentLoaded", () => {
  const [form, answer, error, walk, frame, place, back, next] = "form answer error walk frame place back next"
    .split(" ")
    .map((id) => document.getElementById(id));
  if (!form) return;
  let last = null;
  let at = 0;
  let asked = 0;

  const draw = (index) => {
    at = index;
    const frames = last.frames[walk.value];
    const step = frames[at];
    place.textContent = step ? `${at + 1} of ${frames.length}` : "";
    back.disabled = at === 0;
    next.disabled = at + 1 >= frames.length;
    frame.innerHTML = step ? step.html + step.trees.map((sentence) => last.trees[sentence]).join("") : "No steps.";
    for (const [name, span] of Object.entries(step?.marks ?? {})) {
      frame.querySelector(`[data-span="${span.join("-")}"]`)?.classList.add(name);
    }
  };

  const run = async () => {
    const turn = ++asked;
    const fields = new FormData(form);
    try {
      const response = await fetch("playground", {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify({ text: fields.get("text"), algorithms: fields.getAll("algorithm") }),
      });
      const body = await response.json();
      if (turn !== asked) return;
      if (!response.ok) throw new Error(body.detail);
      last = body;
      error.textContent = "";
      answer.hidden = false;
      document.getElementById("rewritten").textContent = body.rewritten;
      document.getElementById("view").innerHTML = body.view;
      document.getElementById("comparison").innerHTML = body.comparison;
      draw(0);
    } catch (failure) {
      error.textContent = failure.message;
      answer.hidden = true;
    }
  };

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    run();
  });
  form.addEventListener("click", (event) => {
    if (!event.target.dataset.example) return;
    form.elements.text.value = event.target.dataset.example;
    run();
  });
  walk.addEventListener("change", () => draw(0));
  back.addEventListener("click", () => draw(at - 1));
  next.addEventListener("click", () => draw(at + 1));
});
