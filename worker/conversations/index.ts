// Hands each request to its conversation's Durable Object, with the body unread.
import { Hono } from "hono";
import { checkId } from "../../src/conversation/conversation.js";
import { bodyToForward, checkHeaders } from "../../src/server/body.js";
import { MAX_BODY_BYTES } from "../../src/server/limits.js";
import type { Service } from "../env.js";
import { OWNER_HEADER, ROUTES } from "./object.js";

export const conversations = new Hono<Service>();

for (const route of Object.keys(ROUTES)) {
  const [method, path] = route.split(" ") as [string, string];
  conversations.on(method, `/:id${path}`, async (c) => {
    const id = c.req.param("id");
    checkId(id);
    checkHeaders(c.req.raw, MAX_BODY_BYTES);
    const { CONVERSATIONS } = c.env;
    // The owner is part of the name, so no id can reach another owner's object.
    const object = CONVERSATIONS.get(CONVERSATIONS.idFromName(`${c.get("owner")}/${id}`));
    const { url } = c.req.raw;
    const headers = new Headers(c.req.raw.headers);
    headers.set(OWNER_HEADER, c.get("owner"));
    const body = bodyToForward(c.req.raw);
    const answer = await object.fetch(`https://conversation${path}${new URL(url).search}`, { method, headers, body });
    const response = new Response(answer.body, answer);
    response.headers.set("cache-control", "no-store");
    return response;
  });
}
