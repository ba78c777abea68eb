// A picture that is chosen, pasted or dropped goes up by itself, and a line for it into the text.

import { post } from "./posting.js";

// `uploads` holds those under way, for a save to wait for.
export function takePictures(form, version, uploads) {
  const text = version.querySelector("textarea");
  const tools = version.querySelector(".adding");
  const chooser = tools.querySelector("input");
  const status = tools.querySelector("[role=status]");
  const fault = version.querySelector(".picture-fault");
  const words = form.dataset;
  let hasCaret = false;

  function insert(source) {
    const at = hasCaret ? text.selectionEnd : text.value.length;
    const before = text.value.slice(0, at);
    const gap = before && !before.endsWith("\n\n") ? (before.endsWith("\n") ? "\n" : "\n\n") : "";
    text.setRangeText(`${gap}![](${source})\n\n`, at, at, "end");
    text.dispatchEvent(new Event("input", { bubbles: true }));
  }

  async function upload(files) {
    const faults = [];
    fault.hidden = true;
    status.textContent = words.adding;
    for (const file of files) {
      const isTooLarge = file.size > Number(words.mostBytes);
      const reply = isTooLarge ? { fault: words.tooLarge } : await post(form, words.upload, "picture", file);
      if (reply?.source) insert(reply.source);
      else faults.push(`${file.name}: ${reply?.fault ?? words.notAdded}`);
    }
    status.textContent = "";
    fault.textContent = faults.join("\n");
    fault.hidden = !faults.length;
  }

  function take(files) {
    const going = upload([...files]).finally(() => uploads.delete(going));
    uploads.add(going);
  }

  // Words that are copied from a document come with a picture of themselves.
  function takeFrom(event, given) {
    if (!given?.files.length || given.getData("text/plain")) return;
    event.preventDefault();
    take(given.files);
  }

  tools.hidden = false;
  hasCaret = document.activeElement === text;
  text.addEventListener("focus", () => {
    hasCaret = true;
  });
  text.addEventListener("paste", (event) => takeFrom(event, event.clipboardData));
  text.addEventListener("drop", (event) => takeFrom(event, event.dataTransfer));
  tools.querySelector("button").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    take(chooser.files);
    chooser.value = "";
  });
}
