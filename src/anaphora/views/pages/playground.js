// The server escapes all text in the fragments that it sends.
document.addEventListener("DOMContentLoaded", () => {
  const ui = Object.fromEntries([...document.querySelectorAll("[id]")].map((element) => [element.id, element]));
  const limit = Number(ui.text.dataset.limit);

  // What was typed outlasts an example, a reload and a visit to another page. It stays in this tab.

  const examples = [ui.text.defaultValue, ...[...ui.examples.elements].map((button) => button.value)];
  const drafts = () => [...ui.drafts.elements].map((button) => button.value);
  const length = () => [...ui.text.value].length; // in code points, as the server counts

  const addDraft = (text) => {
    if (!text.trim() || examples.includes(text) || drafts().includes(text)) return;
    const label = [...text.trim().replace(/\s+/g, " ")];
    const textContent = label.slice(0, 24).join("") + (label.length > 24 ? "…" : "");
    ui.drafts.append(Object.assign(document.createElement("button"), { type: "button", value: text, textContent }));
    ui.drafts.hidden = false;
  };

  const typed = () => {
    const used = length();
    ui.length.textContent = `${counted(used)} of ${counted(limit)} characters`;
    ui.length.classList.toggle("over", used > limit);
    try {
      sessionStorage.setItem("anaphora", JSON.stringify({ text: ui.text.value, drafts: drafts() }));
    } catch {} // the browser allows no storage, or it is full
  };

  try {
    const kept = JSON.parse(sessionStorage.getItem("anaphora"));
    if (kept) {
      ui.text.value = kept.text;
      kept.drafts.forEach(addDraft);
    }
  } catch {}
  typed();

  // Asking

  const FAILURES = {
    400: "The server does not answer to this address. Open the one that it printed when it started.",
    408: "The text took too long to reach the server. Try again.",
    413: "The text is more than the server has room for. Try a shorter one.",
    503: "The server is busy. Try again in a moment.",
    504: "The text took too long. Try a shorter one.",
  };
  let answer = null;
  let resolved = ""; // the text of the answer
  let request = null;

  const fetched = async (text, signal) => {
    const algorithms = [...ui.algorithms.querySelectorAll(":checked")].map((box) => box.value);
    const response = await fetch("playground", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ text: text.toWellFormed?.() ?? text, algorithms }),
      signal,
    }).catch(() => null);
    if (!response) throw new Error("The server cannot be reached. Check that “anaphora serve” is running, and try again.");
    const body = await response.json().catch(() => null);
    if (response.ok && body) return body;
    if (response.status === 422 && body) throw new Error(`This text cannot be resolved: ${body.detail}.`);
    throw new Error(FAILURES[response.status] ?? "Something went wrong in the server. Try again.");
  };

  const working = (isWorking) => {
    ui.status.textContent = isWorking ? "Working…" : "";
    ui.answer.setAttribute("aria-busy", isWorking);
  };

  const fail = (message) => {
    request?.abort();
    working(false);
    ui.error.textContent = message;
    ui.answer.hidden = true;
  };

  const ask = async (text, show) => {
    request?.abort();
    const { signal } = (request = new AbortController());
    working(true);
    ui.error.textContent = "";
    try {
      answer = await fetched(text, signal);
    } catch (failure) {
      if (!signal.aborted) fail(failure.message);
      return;
    }
    working(false);
    show();
  };

  const showAll = () => {
    ui.answer.hidden = false;
    ui.changes.innerHTML = answer.changes;
    ui.copied.textContent = "";
    ui.view.innerHTML = answer.view;
    ui.comparison.innerHTML = answer.comparison;
    startWalk();
    ui.steps.style.minHeight = "";
  };

  const resolve = () => {
    const over = length() - limit;
    if (!ui.text.value.trim()) fail("Type some English first, or choose an example.");
    else if (over > 0) fail(`The playground takes ${counted(limit)} characters, and this text has ${counted(over)} more. Shorten it, or run “anaphora resolve” on a file.`);
    else ask((resolved = ui.text.value), showAll);
  };

  // Stepping

  let at = 0;

  const draw = (index) => {
    const cards = answer.walks[ui.walk.value].cards;
    at = Math.max(0, Math.min(index, cards.length - 1));
    ui.place.textContent = cards.length ? `${at + 1} of ${cards.length}` : "";
    ui.back.setAttribute("aria-disabled", at === 0); // a button that is truly disabled drops the focus
    ui.next.setAttribute("aria-disabled", at + 1 >= cards.length);
    // A page that got shorter would scroll, and take the buttons from under the mouse.
    ui.steps.style.minHeight = `${ui.steps.getBoundingClientRect().height}px`;
    ui.frame.innerHTML = cards[at] ?? "<p>No pronouns.</p>";
  };

  const startWalk = () => {
    if (!answer.walks[ui.walk.value]) ui.walk.value = "neural";
    draw(0);
    ui.method.innerHTML = answer.walks[ui.walk.value].method;
  };

  /** Ask again about the same text, with the algorithms that are ticked now. */
  const compare = () => {
    const show = () => {
      const top = ui.walk.getBoundingClientRect().top;
      ui.comparison.innerHTML = answer.comparison;
      if (document.activeElement === ui.walk) scrollBy(0, ui.walk.getBoundingClientRect().top - top);
      startWalk();
    };
    ask(resolved, ui.answer.getAttribute("aria-busy") === "true" ? showAll : show);
  };

  const copy = async () => {
    try {
      await navigator.clipboard.writeText(answer.rewritten);
      ui.copied.textContent = "Copied.";
    } catch {
      // A page on another host than this one has the clipboard only over HTTPS.
      getSelection().selectAllChildren(document.getElementById("rewritten"));
      ui.copied.textContent = document.execCommand("copy") ? "Copied." : "The text is selected: copy it with your keyboard.";
    }
  };

  ui.text.addEventListener("input", typed);
  ui.text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) resolve();
  });
  ui.form.addEventListener("submit", (event) => {
    event.preventDefault();
    resolve();
  });
  ui.form.addEventListener("click", (event) => {
    if (!event.target.matches("fieldset button")) return;
    addDraft(ui.text.value);
    ui.text.value = event.target.value;
    typed();
    resolve();
  });
  ui.algorithms.addEventListener("change", compare);
  ui.comparison.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    ui.walk.value = target.value;
    startWalk();
    draw(answer.walks[target.value].decisions[target.dataset.start] ?? 0);
    ui.controls.scrollIntoView();
    ui.next.focus({ preventScroll: true });
  });
  ui.copy.addEventListener("click", copy);
  ui.walk.addEventListener("change", () => {
    if (answer.walks[ui.walk.value]) return startWalk();
    ui.algorithms.querySelector(`[value="${ui.walk.value}"]`).checked = true;
    compare();
  });
  ui.back.addEventListener("click", () => draw(at - 1));
  ui.next.addEventListener("click", () => draw(at + 1));
});
