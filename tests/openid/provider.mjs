// The npm package oidc-provider on a free loopback port, until standard input closes.
// Its sign-in page takes the person's claims as JSON. The claim "swap" names an ID token to send
// in place of the right one.

import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const { default: Provider } = await import(pathToFileURL(process.argv[2]));
const server = createServer().listen(0, "127.0.0.1");
await once(server, "listening");
const issuer = `http://127.0.0.1:${server.address().port}`;

const people = new Map();
const newKey = () => generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" });
const key = { ...newKey(), kid: "only" };
const configuration = (signingKey) => ({
  jwks: { keys: [signingKey] },
  cookies: { keys: ["only for tests"] },
  clients: [{ client_id: "another-app", client_secret: "unused", redirect_uris: [issuer] }],
  claims: { email: ["email", "email_verified", "xms_edov"], profile: ["employee_id", "preferred_username"] },
  // Entra ID, Google and Keycloak all put the claims in the ID token.
  conformIdTokenClaims: false,
  features: { devInteractions: { enabled: false }, registration: { enabled: true } },
  pkce: { required: () => true },
  ttl: { IdToken: 300, AccessToken: 300, Grant: 600, Interaction: 600, Session: 600 },
  findAccount: (_, accountId) => ({ accountId, claims: () => people.get(accountId) }),
});
const provider = new Provider(issuer, configuration(key));
const otherTenant = new Provider(`${issuer}/other`, configuration(key));
const impostor = new Provider(issuer, configuration({ ...newKey(), kid: "only" }));

function issued(by, client, { at_hash: _, ...claims }) {
  const token = new by.IdToken({}, { client: new by.Client(client.metadata()) });
  for (const [name, value] of Object.entries(claims)) token.set(name, value);
  return token.issue({ use: "idtoken" });
}

const encoded = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
const swaps = {
  same: (client, claims) => issued(provider, client, claims),
  audience: async (_, claims) => issued(provider, await provider.Client.find("another-app"), claims),
  issuer: (client, claims) => issued(otherTenant, client, claims),
  key: (client, claims) => issued(impostor, client, claims),
  unsigned: (_, claims) => `${encoded({ alg: "none" })}.${encoded(claims)}.`,
  missing: () => undefined,
};

async function signInPage(ctx) {
  const { params } = await provider.interactionDetails(ctx.req, ctx.res);
  if (ctx.method === "GET") {
    ctx.body = `<!doctype html><title>Company</title><link rel="icon" href="data:,">
      <form method="post"><input name="claims" aria-label="Claims"><button>Continue</button></form>`;
    return;
  }
  const given = new URLSearchParams(await text(ctx.req)).get("claims");
  let result = { error: "access_denied" };
  if (given) {
    const claims = JSON.parse(given);
    people.set(claims.sub, claims);
    const grant = new provider.Grant({ accountId: claims.sub, clientId: params.client_id });
    grant.addOIDCScope(params.scope);
    result = { login: { accountId: claims.sub }, consent: { grantId: await grant.save() } };
  }
  ctx.redirect(await provider.interactionResult(ctx.req, ctx.res, result));
}

provider.use(async (ctx, next) => {
  if (ctx.path.startsWith("/interaction/")) return signInPage(ctx);
  await next();
  if (!ctx.body?.id_token) return;
  const claims = JSON.parse(Buffer.from(ctx.body.id_token.split(".")[1], "base64url"));
  const swap = swaps[people.get(claims.sub).swap];
  if (swap) ctx.body = { ...ctx.body, id_token: await swap(ctx.oidc.client, claims), userinfo: claims };
});

server.on("request", provider.callback());
process.stdin.on("end", () => process.exit()).resume();
console.log(`Listening at ${issuer}`);
