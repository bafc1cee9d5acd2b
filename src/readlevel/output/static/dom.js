/** An element. Strings among its children become text, so that no input is ever markup. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "style") for (const entry of Object.entries(value)) element.style.setProperty(...entry);
    else if (name.startsWith("on")) element[name] = value;
    else if (isPresent(value)) element.setAttribute(name, value);
  }
  return fill(element, children);
}

/** Replace an element's children, one at a time, since a book has too many for one call. */
export function fill(element, ...children) {
  const fragment = new DocumentFragment();
  for (const child of children.flat(Infinity)) if (isPresent(child)) fragment.append(child);
  element.replaceChildren(fragment);
  return element;
}

export const card = (title, ...children) => h("section.card", {}, h("h2", {}, title), children);

export const percent = (share) => `${(100 * Math.min(1, Math.max(0, share))).toFixed(2)}%`;

const isPresent = (value) => value !== undefined && value !== null && value !== false;
