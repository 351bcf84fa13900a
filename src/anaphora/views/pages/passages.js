"use strict";
const SETTLING = 6; // frames in which paragraphs that come into view take their real height

const counted = (number) => number.toLocaleString("en");
const paragraphs = (number) => `${counted(number)} paragraph${number === 1 ? "" : "s"}`;
const topOf = (element) => element.getBoundingClientRect().top;

let holding = 0;

/** Scroll until an element is at a height in the window, and keep it there while its neighbours are laid out. */
const hold = (element, top, frames = SETTLING) => {
  cancelAnimationFrame(holding);
  scrollBy(0, topOf(element) - top);
  if (frames) holding = requestAnimationFrame(() => hold(element, top, frames - 1));
};

/** The reader's place, and which paragraphs are shown. */
class Passages {
  constructor(element, bar) {
    Object.assign(this, { element, bar, passages: [...element.children], gaps: new Map() });
    this.indices = new Map(this.passages.map((passage, index) => [passage, index]));
  }

  indexOf(mark) {
    return this.indices.get(mark.closest("p, h3"));
  }

  isInView(mark) {
    const passage = mark.closest("p, h3");
    if (passage.hidden) return false;
    const { top, bottom } = mark.getBoundingClientRect();
    return top >= 0 && bottom <= Math.min(innerHeight, topOf(this.bar));
  }

  /** The first passage or gap that reaches into the window. */
  first() {
    const shown = [...this.element.children].filter((child) => !child.hidden);
    let [low, high] = [0, shown.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (shown[middle].getBoundingClientRect().bottom > 1) high = middle;
      else low = middle + 1;
    }
    return shown[low];
  }

  /** The passages in the window, from its top. A gap stands for the first that it hides. */
  inView() {
    const places = [];
    for (let child = this.first(); child; child = child.nextElementSibling) {
      if (child.hidden) continue;
      if (places.length && topOf(child) > innerHeight) break;
      places.push({ element: this.gaps.get(child)?.[0] ?? child, top: topOf(child), isGap: this.gaps.has(child) });
    }
    return places;
  }

  /** Show only the passages that pass a test, and headings. `mark` is what the reader is looking at. */
  keep(isKept, mark) {
    const places = this.inView().sort((one, other) => one.isGap - other.isGap);
    if (mark && this.isInView(mark)) places.unshift({ element: mark, top: topOf(mark) });
    const hasStayed = this.left && Math.abs(topOf(this.left.held) - this.left.top) < 2;
    const wanted = hasStayed ? this.left.places : places;
    const isAtStart = hasStayed ? this.left.isAtStart : topOf(this.element) >= 0;

    for (const passage of this.passages) passage.hidden = passage.matches("p") && !isKept(passage);
    this.markGaps();

    const place = wanted.find(({ element }) => !element.closest("[hidden]"));
    const held = place?.element ?? this.gapOf(wanted[0].element);
    if (!isAtStart) hold(held, place?.top ?? innerHeight / 4);
    this.left = { places: wanted, isAtStart, held, top: topOf(held) };
  }

  markGaps() {
    for (const gap of this.gaps.keys()) gap.remove();
    this.gaps.clear();
    let hidden = [];
    for (const passage of [...this.passages, null]) {
      if (passage?.hidden) hidden.push(passage);
      else if (hidden.length) {
        const textContent = `⋯ ${paragraphs(hidden.length)} left out ⋯`;
        const properties = { className: "gap", tabIndex: -1, title: "Show them", textContent };
        const gap = Object.assign(document.createElement("button"), properties);
        this.element.insertBefore(gap, passage);
        this.gaps.set(gap, hidden);
        hidden = [];
      }
    }
  }

  gapOf(mark) {
    const passage = mark.closest("p");
    return [...this.gaps].find(([, hidden]) => hidden.includes(passage))[0];
  }

  openGap(gap) {
    const [hidden, top] = [this.gaps.get(gap), topOf(gap)];
    for (const passage of hidden) passage.hidden = false;
    this.gaps.delete(gap);
    gap.remove();
    this.goTo(hidden[0], top);
  }

  goTo(element, top = innerHeight / 3) {
    this.left = null;
    hold(element, top);
  }
}

