// Brings an element into line with a fresh copy, keeping every node that it can, and so the focus.

const isAlike = (old, fresh) => old.nodeName === fresh.nodeName && old.id === fresh.id;

export function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element)) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  // Whether it is open is the reader's choice.
  if (old.matches("details")) fresh.open = old.open;
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);

  let next = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    let match = next;
    while (child.id && match && !isAlike(match, child)) match = match.nextSibling;
    if (match && isAlike(match, child)) {
      while (next !== match) next = dropped(next);
      next = match.nextSibling;
      morph(match, child);
    } else old.insertBefore(child, next);
  }
  while (next) next = dropped(next);
}

function dropped(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}
