// Requests on a line that may stall or drop. Send only what is safe to send twice.

import { noteAnswer } from "./no-room.js";

// How long a person waits before the page says that there is no reply.
export const TOLD_AFTER = 2500;
export const PATIENCE = 6000;
const RETRY_WAITS = [300, 1000, 2000, 4000];
const LONGEST_PATIENCE = 30_000;

// The server knows a request for a part of a page by htmx's headers, and answers with htmx's own.
export const forPartOfPage = () => ({ "HX-Request": "true", "HX-Current-URL": location.href });

// The response with its text, or null if none came whole in time. Each failure so far buys a slow
// line more time.
export async function ask(url, options = {}, failures = 0) {
  const signal = AbortSignal.timeout(Math.min(PATIENCE * (failures + 1), LONGEST_PATIENCE));
  try {
    const response = await fetch(url, { ...options, signal });
    const text = await response.text();
    noteAnswer(options.method, response.status, text);
    return { response, text };
  } catch {
    return null;
  }
}

// Null unless the server gave just what was asked for, and not, say, its sign-in page.
const textOf = (reply) => (reply?.response.ok && !reply.response.redirected ? reply.text : null);

export const askForText = async (url) => textOf(await ask(url));

// For what nobody would think to ask for again. A lost connection has a notice of its own.
export const keepAskingForText = async (url, stop) => textOf(await askUntilAnswered(url, {}, () => {}, stop));

// No reply, or one from a server that is down or too busy.
export const isWorthRetrying = (reply) => !reply || reply.response.status >= 500 || reply.response.status === 429;

export function pauseAfter(failures) {
  return new Promise((resume) => setTimeout(resume, RETRY_WAITS[failures] ?? RETRY_WAITS.at(-1)));
}

// Sends the same request until it is answered, and calls `onSilence` when that is slow or fails.
// Once `stop` is aborted nothing more is sent, and the result is null unless a reply was on its way.
export async function askUntilAnswered(url, options, onSilence, stop) {
  const tell = () => stop?.aborted || onSilence();
  for (let failures = 0; !stop?.aborted; failures += 1) {
    const telling = setTimeout(tell, TOLD_AFTER);
    const reply = await ask(url, options, failures);
    clearTimeout(telling);
    if (!isWorthRetrying(reply)) return reply;
    tell();
    await pauseAfter(failures);
  }
  return null;
}
