// The notice of a closed book gives way to the page that it replaced, once the sitting is over.

import { ask } from "../site/sending.js";

const ASK_EVERY = 5000;
const { clockUrl } = document.querySelector("[data-clock-url]").dataset;

async function look() {
  const reply = await ask(clockUrl, { redirect: "manual" });
  const isSaid = reply?.response.headers.get("Content-Type") === "application/json";
  if (isSaid && JSON.parse(reply.text).isOver) location.reload();
  else setTimeout(look, ASK_EVERY);
}

setTimeout(look, ASK_EVERY);
