// A page of several documents lists them. It is written as they come, so the list cannot be part of it.
document.addEventListener("DOMContentLoaded", () => {
  const results = [...document.querySelectorAll(".result")];
  if (results.length < 2) return;
  const made = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const list = made("ol", {});
  results.forEach((result, index) => {
    result.id = `document-${index + 1}`;
    const heading = result.querySelector(":scope > h2");
    const names = [...result.querySelectorAll(".cast li:nth-child(-n + 3) b")].map((name) => name.textContent);
    const link = made("a", { href: `#${result.id}` }, heading?.textContent ?? `Document ${index + 1}`);
    list.append(made("li", {}, link, " ", made("small", {}, names.join(", "))));
    heading?.after(made("a", { href: "#contents", className: "up" }, "All documents"));
  });
  document.title = `${results.length.toLocaleString("en")} documents`;
  const title = Object.assign(document.querySelector("h1"), { className: "", textContent: document.title });
  const skip = made("a", { href: "#document-1", className: "unseen" }, "Skip to the text");
  const contents = made("nav", { id: "contents" }, list);
  contents.setAttribute("aria-label", "Documents");
  title.after(skip, contents);
});
