// Requests on a line that may stall or drop. Send only what is safe to send twice.

const PATIENCE = 6000;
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
    return { response, text: await response.text() };
  } catch {
    return null;
  }
}

// No reply, or one from a server that is down or too busy.
export const isWorthRetrying = (reply) => !reply || reply.response.status >= 500 || reply.response.status === 429;

export function pauseAfter(failures) {
  return new Promise((resume) => setTimeout(resume, RETRY_WAITS[failures] ?? RETRY_WAITS.at(-1)));
}

// Sends the same request until it is answered, and calls `onSilence` each time that it is not.
export async function askUntilAnswered(url, options, onSilence) {
  for (let failures = 0; ; failures += 1) {
    const reply = await ask(url, options, failures);
    if (!isWorthRetrying(reply)) return reply;
    onSilence(reply);
    await pauseAfter(failures);
  }
}
