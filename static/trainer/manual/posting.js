// A photo may go up a phone's line, which takes longer than any other request is given.
const PATIENCE = 120_000;

// Null for no reply, and for a page, such as the one that asks to sign in.
export function jsonOf(reply) {
  const isJson = reply?.response.headers.get("Content-Type") === "application/json";
  return isJson ? JSON.parse(reply.text) : null;
}

export async function post(form, url, name, value) {
  const body = new FormData();
  body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  body.set(name, value);
  try {
    const response = await fetch(url, { method: "POST", body, signal: AbortSignal.timeout(PATIENCE) });
    return jsonOf({ response, text: await response.text() });
  } catch {
    return null;
  }
}
