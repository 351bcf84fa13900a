// Listeners sit on the document, so they serve any number of results, also ones that are added later.
const JITTER = 5; // pixels that a resting pointer may move
const NEARBY = 20; // paragraphs on each side in which an entity's other mentions light up

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();

/** One result's section. It is made when the reader first touches it, so that a long page opens at once. */
class View {
  constructor(result) {
    const template = result.querySelector("template");
    const facts = JSON.parse(template.content.textContent);
    this.result = result;
    this.find = (selector) => result.querySelector(selector);
    this.text = new Passages(this.find(".text"), this.find(".bar"));
    this.length = facts.length;
    this.listed = Number(template.dataset.listed);
    this.cast = new Map(facts.cast.map(([id, name, details, aliases, colour, plot]) => [id, { id, name, details, aliases, colour, plot }]));
    this.quotations = facts.quotations.map(([speaker, entity, addressee]) => ({ speaker, entity, addressee }));
    this.mentions = facts.mentions.map(([start, antecedents, note]) => ({ start, antecedents, note, spans: [] }));
    this.sentences = facts.sentences;
    for (const span of this.text.element.querySelectorAll("span")) {
      const mention = this.mentions[span.dataset.m];
      mention.entity = this.entityOf(span);
      mention.spans.push(span);
    }
    this.row = this.find(".cast li")?.cloneNode(true);
    this.chosen = []; // the entities whose paragraphs are shown
    this.lit = [];
  }

  say(title, ...details) {
    const bold = Object.assign(document.createElement("b"), { textContent: title });
    this.find("output").replaceChildren(bold, " ", details.filter(Boolean).join(" "));
    this.find("output").scrollTop = 0;
  }

  light(elements, name) {
    for (const element of elements) {
      element.classList.add(name);
      this.lit.push([element, name]);
    }
  }

  darken() {
    for (const [element, name] of this.lit.splice(0)) element.classList.remove(name);
  }

  speech(quotation) {
    const { speaker, addressee } = this.quotations[quotation.dataset.q];
    const to = this.cast.has(addressee) ? ` to ${this.cast.get(addressee).name}` : "";
    return speaker ? `Said by ${speaker}${to}.` : "The speaker is not known.";
  }

  entityOf(mark) {
    return mark.matches("q") ? this.quotations[mark.dataset.q].entity : Number(mark.dataset.e);
  }

  offer(entity) {
    const only = this.find('[data-do="only"]');
    only.textContent = entity ? `Only ${entity.name}` : "Only this one";
    only.setAttribute("aria-disabled", !entity);
  }

  /** Tell what a mention's or a quotation's element is. */
  show(mark) {
    if (mark === this.shown) return;
    this.shown = mark;
    this.darken();
    const entity = this.cast.get(this.entityOf(mark));
    const quotation = mark.closest("q");
    this.offer(entity);
    if (quotation === mark) {
      this.light([mark], "spoken");
      this.say(this.speech(mark));
      return;
    }
    const mention = this.mentions[mark.dataset.m];
    const antecedents = mention.antecedents.map((number) => this.mentions[number]);
    const index = this.text.indexOf(mark);
    for (const passage of this.text.passages.slice(Math.max(0, index - NEARBY), index + NEARBY)) {
      this.light(passage.querySelectorAll(`[data-e="${entity?.id}"]`), "kin");
    }
    this.light(mention.spans, "current");
    this.light(antecedents.flatMap((antecedent) => antecedent.spans), "antecedent");
    const [title, ...reasons] = mention.note.map((number) => this.sentences[number]);
    this.say(title, ...reasons, quotation && this.speech(quotation));
  }

  /** What is pinned comes back when the pointer leaves another mark, as on its way to a button. */
  pin(mark) {
    this.pinned = mark;
    this.show(mark);
  }

  reach(mention) {
    const [span] = mention.spans;
    if (span.closest("[hidden]")) this.choose([]);
    this.pin(span);
    if (!this.text.isInView(span)) this.text.goTo(span);
  }

  /** To the next mention or the one before. A reader who has scrolled away goes on from there. */
  step(by) {
    const isOpen = (mention) =>
      !mention.spans[0].closest("[hidden]") && (!this.chosen.length || this.chosen.includes(mention.entity));
    let from;
    if (this.shown?.matches("span") && this.text.isInView(this.shown)) from = Number(this.shown.dataset.m) + by;
    else {
      const index = this.text.indexOf(this.text.inView()[0].element);
      const isAhead = ({ spans: [span] }) => this.text.indexOf(span) >= index && !span.closest("[hidden]") && topOf(span) >= 0;
      const ahead = this.mentions.findIndex(isAhead);
      from = ahead < 0 ? this.mentions.length - 1 : ahead;
      if (by < 0 && ahead > 0) from -= 1;
    }
    while (this.mentions[from] && !isOpen(this.mentions[from])) from += by;
    if (this.mentions[from]) this.reach(this.mentions[from]);
  }

  /** The passages in which an entity is mentioned or speaks. One who is `there` is not just talked about. */
  passagesOf(entity, there) {
    const marks = [...this.text.element.querySelectorAll(`[data-e="${entity}"]`)].filter((span) => !(there && span.closest("q")));
    for (const mark of this.text.element.querySelectorAll("q")) {
      const quotation = this.quotations[mark.dataset.q];
      if (quotation.entity === entity || (there && quotation.addressee === entity)) marks.push(mark);
    }
    return new Set(marks.map((mark) => mark.closest("p, h3")));
  }

  /** Show the paragraphs of one entity, those that two share, or with none the whole text. */
  choose(entities) {
    this.chosen = entities;
    const kept = entities.map((entity) => this.passagesOf(entity, entities.length > 1));
    this.text.keep((passage) => kept.every((passages) => passages.has(passage)), this.shown);
    if (this.shown?.closest("[hidden]")) {
      this.shown = this.pinned = null;
      this.darken();
      this.offer(null);
    }
    for (const { entity, spans } of this.mentions) {
      for (const span of spans) span.classList.toggle("chosen", entities.includes(entity));
    }
    this.markCast();
    const [only, all] = [this.find('[data-do="only"]'), this.find('[data-do="all"]')];
    const hadFocus = [only, all].includes(document.activeElement);
    only.hidden = entities.length > 0;
    all.hidden = !only.hidden;
    if (hadFocus) (only.hidden ? all : only).focus({ preventScroll: true });
    const every = this.text.passages.filter((passage) => passage.matches("p"));
    const shown = every.filter((passage) => !passage.hidden);
    const names = entities.map((entity) => this.cast.get(entity).name).join(" and ");
    this.say(names ? `Showing ${counted(shown.length)} of ${paragraphs(every.length)}: those with ${names}.` : "Showing the whole text.");
  }

  toggle(entity) {
    if (this.cast.has(entity)) this.choose(this.chosen.length === 1 && this.chosen[0] === entity ? [] : [entity]);
  }

  markCast() {
    for (const row of this.result.querySelectorAll(".cast li")) {
      row.querySelector("button").setAttribute("aria-pressed", this.chosen.includes(Number(row.dataset.e)));
    }
  }

  search(query) {
    const words = folded(query).split(/\s+/).filter(Boolean);
    const found = [...this.cast.values()].filter((member) => {
      member.key ??= folded(`${member.name} ${member.aliases}`);
      return words.every((word) => member.key.includes(word));
    });
    const rows = found.slice(0, this.listed).map((member) => {
      const row = Object.assign(this.row.cloneNode(true), { className: member.colour });
      row.dataset.e = member.id;
      row.querySelector("button").title = member.aliases;
      row.querySelector("b").textContent = member.name;
      const isAlias = !words.every((word) => folded(member.name).includes(word));
      row.querySelector("small").textContent = isAlias ? `${member.details} · also ${member.aliases}` : member.details;
      row.querySelector("path").setAttribute("d", member.plot);
      return row;
    });
    this.find(".cast").replaceChildren(...rows);
    this.markCast();
    let summary = words.length ? `${counted(found.length)} found.` : "";
    if (found.length > rows.length) summary = `The first ${rows.length} of ${counted(found.length)}. Search for the others.`;
    this.find(".found").textContent = summary;
  }

  /** To an entity's mention that is nearest to a share of the text. */
  jump(entity, share) {
    const distance = (mention) => Math.abs(mention.start - share * this.length);
    const own = this.mentions.filter((mention) => mention.entity === entity);
    if (own.length) this.reach(own.reduce((best, mention) => (distance(mention) < distance(best) ? mention : best)));
  }

  openSide(isOpen) {
    if (this.result.classList.contains("open") === isOpen) return;
    this.result.classList.toggle("open", isOpen);
    const [opener, closer] = this.result.querySelectorAll('[data-do="side"]');
    for (const button of [opener, closer]) button.setAttribute("aria-expanded", isOpen);
    (isOpen ? closer : opener).focus({ preventScroll: true });
  }

  /** In the network, show one character's ties, or if it is chosen already all the strong ones. */
  relate(node) {
    const id = node.getAttribute("aria-pressed") === "true" ? null : node.dataset.node;
    for (const other of this.result.querySelectorAll("[data-node]")) other.setAttribute("aria-pressed", other.dataset.node === id);
    for (const tie of this.result.querySelectorAll("[data-pair]")) {
      const isRelated = tie.dataset.pair.split(" ").includes(id);
      tie.classList.toggle("related", isRelated && tie.matches("path"));
      tie.classList.toggle("unrelated", id !== null && !isRelated);
    }
  }

  click(event) {
    const within = (selector) => event.target.closest(selector);
    const actions = {
      back: () => this.step(-1),
      next: () => this.step(1),
      only: () => this.shown && this.toggle(this.entityOf(this.shown)),
      all: () => this.choose([]),
      side: () => this.openSide(!this.result.classList.contains("open")),
      network: () => this.find("dialog").showModal(),
      pair: () => {
        this.find("dialog").close();
        this.openSide(false);
        this.choose(within("tr").dataset.pair.split(" ").map(Number));
      },
    };
    const mark = within(".text span, .text q");
    if (within("[data-do]")) actions[within("[data-do]").dataset.do]();
    else if (within("[data-node]")) this.relate(within("[data-node]"));
    else if (within(".gap")) this.text.openGap(within(".gap"));
    else if (mark && event.detail === 2 && mark.matches("span")) {
      getSelection().removeAllRanges();
      this.toggle(this.entityOf(mark));
    } else if (mark) this.pin(mark);
    else if (within(".text")) this.pinned = null;
    else if (within(".cast svg, .cast button")) {
      const entity = Number(within("li").dataset.e);
      const plot = within("svg")?.getBoundingClientRect();
      this.openSide(false);
      if (plot) this.jump(entity, (event.clientX - plot.left) / plot.width);
      else this.toggle(entity);
    }
  }

  /** Whether the key did something. */
  press({ key, target }) {
    const isTyping = target.matches("input, select");
    const by = { ArrowRight: 1, ArrowLeft: -1 }[key];
    if (target.closest("dialog")) {
      if (!target.matches("[data-node]") || !["Enter", " "].includes(key)) return false;
      this.relate(target);
    } else if (key === "Escape" && !(isTyping && target.value)) {
      if (this.result.classList.contains("open")) this.openSide(false);
      else if (this.chosen.length) this.choose([]);
    } else if (key === "Enter" && target.matches('[type="search"]')) this.find(".cast button")?.click();
    else if (isTyping) return false;
    else if (by) this.step(by);
    else if (key === "Enter" && this.shown && target.matches(".text, body")) this.toggle(this.entityOf(this.shown));
    else if (key === "/" && this.row) {
      if (!this.find(".side").offsetHeight) this.openSide(true);
      this.find('[type="search"]').focus({ preventScroll: true });
    } else return false;
    return true;
  }
}

const views = new WeakMap();

const viewOf = (element) => {
  const result = element?.closest?.(".result");
  if (result && !views.has(result)) views.set(result, new View(result));
  return views.get(result);
};

const isInWindow = (result) => {
  const { top, bottom } = result.getBoundingClientRect();
  return bottom > innerHeight / 10 && top < innerHeight;
};

/** The one that a link led to, or else the topmost. */
const resultInWindow = () => [":target", ""].flatMap((state) => [...document.querySelectorAll(`.result${state}`)]).find(isInWindow);

// Scrolling brings new words under a pointer that rests. After a key, it has no say until it really moves.
let pointer = null;
let resting = null;

document.addEventListener("pointermove", (event) => {
  if (event.pointerType === "touch") return;
  pointer = [event.screenX, event.screenY];
  if (resting && Math.hypot(pointer[0] - resting[0], pointer[1] - resting[1]) < JITTER) return;
  resting = null;
  const view = viewOf(event.target);
  const mark = event.target.closest?.(".text span, .text q") ?? (view?.pinned && view.text.isInView(view.pinned) && view.pinned);
  if (mark) view.show(mark);
});
document.addEventListener("click", (event) => {
  resting = pointer;
  viewOf(event.target)?.click(event);
});
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || (event.shiftKey && event.key !== "/")) return;
  const focused = event.target === document.body ? resultInWindow() : event.target;
  if (!viewOf(focused)?.press(event)) return;
  resting = pointer;
  event.preventDefault();
});
document.addEventListener("input", ({ target }) => {
  const view = viewOf(target);
  if (!view) return;
  if (target.matches('[type="search"]')) view.search(target.value);
  else if (target.matches(".numbers")) view.text.element.classList.toggle("numbered", target.checked);
  else if (target.value) view.text.goTo(view.text.element.querySelectorAll("h3")[target.value], 8);
});
document.addEventListener("change", ({ target }) => {
  if (target.matches(".chapters")) viewOf(target).openSide(false);
});
for (const name of ["wheel", "touchstart"]) addEventListener(name, () => cancelAnimationFrame(holding), { passive: true });
