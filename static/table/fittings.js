// After a change of rules, fetches the parts of the page that are made from them.

import { parse } from "../site/html.js";
import { askForText } from "../site/sending.js";
import { keepingFocus } from "./focus.js";

export async function refit() {
  const fresh = parse((await askForText(location.pathname)) ?? "").getElementById("table");
  if (!fresh) return false;
  document.getElementById("table").dataset.chipSet = fresh.dataset.chipSet;
  keepingFocus(() => {
    for (const fitting of fresh.querySelectorAll("[data-fitting]")) {
      const old = document.getElementById(fitting.id);
      for (const input of fitting.querySelectorAll("input")) {
        input.value = document.getElementById(input.id)?.value ?? "";
      }
      for (const element of [fitting, ...fitting.querySelectorAll("fieldset")]) {
        const twin = element === fitting ? old : old.querySelector(`[data-spot="${element.dataset.spot}"]`);
        element.className = twin.className;
        element.hidden = twin.hidden;
        element.disabled = twin.disabled;
      }
      old.replaceWith(fitting);
    }
  });
  return true;
}
