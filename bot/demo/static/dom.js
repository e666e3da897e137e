// Builds elements. Strings only ever become text nodes, so nothing that anyone types can run.

export function el(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

let toastTimer;

export function toast(text) {
  const box = Object.assign(document.getElementById("toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.hidden = true), 5000);
}
