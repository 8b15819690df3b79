export const $ = (selector) => document.querySelector(selector);

/** An element with these properties and children. Strings are text, never HTML. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export function button(label, onclick, className = "") {
  return element("button", { type: "button", className, onclick }, label);
}

/** For HTML that the server made from markdown, and so escaped. */
export function markup(innerHTML) {
  return element("div", { className: "markup", innerHTML });
}

/** A label, with a smaller line under it. */
export function described(label, detail) {
  return element("span", {}, label, detail && element("small", {}, detail));
}
