// Markup from the server, whole pages too, as a fragment that is not yet on the page.

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}
