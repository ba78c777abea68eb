// The server's disk is full. A page that sends things by script keeps trying, and this says why.

import { parse } from "./html.js";

const NO_ROOM = 507;
let notice;

export function noteAnswer(method, status, text) {
  if (status === NO_ROOM) {
    notice ??= Object.assign(document.createElement("p"), { className: "notice error no-room" });
    notice.setAttribute("role", "alert");
    notice.textContent = parse(text).querySelector("#refusal, .lede").textContent;
    if (!notice.isConnected) document.body.append(notice);
  } else if (method?.toUpperCase() === "POST" && status && status < 400) notice?.remove();
}

addEventListener("htmx:afterRequest", ({ detail: { requestConfig, xhr } }) => {
  if (xhr) noteAnswer(requestConfig?.verb, xhr.status, xhr.responseText);
});
