// One conversation. It keeps nothing in memory between requests, since many objects may share one isolate.
import type { DurableObjectState, DurableObjectStorage } from "@cloudflare/workers-types";
import { type Appended, appendMessages, appendSummaries } from "../../src/conversation/append.js";
import { checkNoSummaries } from "../../src/conversation/conversation.js";
import { deleteKnown } from "../../src/conversation/delete.js";
import { type End, readEnd } from "../../src/conversation/end.js";
import { type LeftBehind, readAll, readItems } from "../../src/conversation/read.js";
import { rewind } from "../../src/conversation/rewind.js";
import { checkIsRequest } from "../../src/conversation/ui-messages.js";
import { viewOf } from "../../src/conversation/view.js";
import { type Options, type RecallQuery, recall } from "../../src/index.js";
import { jsonResponse } from "../../src/server/body.js";
import { errorResponse, ServiceError } from "../../src/server/errors.js";
import { readQuery, withJson } from "../../src/server/input.js";
import { withRoom } from "../../src/server/room.js";
import {
  AppendRequest,
  DeleteQuery,
  PageQuery,
  RecallQuery as RecallSchema,
  RewindRequest,
  SummariesRequest,
  ViewQuery,
} from "../../src/server/schemas.js";
import { OPTIONS_HEADER, readSettings } from "../../src/server/settings.js";
import type { Env } from "../env.js";
import { type SqlLog, sqlLog } from "./sql-log.js";

const PAGE_MESSAGES = 100;
/** Answers name the conversation in it. A write that sends it back is refused after a deletion or a rewind. */
const GENERATION_HEADER = "x-pinfold-generation";

/** Set by the Worker. Large bodies take turns by owner. */
export const OWNER_HEADER = "x-pinfold-owner";

interface Call {
  readonly request: Request;
  readonly owner: string;
  readonly log: SqlLog;
  readonly storage: DurableObjectStorage;
  readonly env: Env;
}

function optionsOf({ request, env }: Call, query: Options = {}): Options {
  const { shadow: _, ...options } = readSettings(request, env.PINFOLD_OPTIONS)(query.model);
  checkNoSummaries(options, OPTIONS_HEADER);
  return { ...options, ...query };
}

function checkExists(log: SqlLog): void {
  if (log.bytes() > 0) return;
  throw new ServiceError("not_found", "no such conversation: it was never begun, was deleted, or has expired");
}

function reading({ log, owner }: Call, read: () => Promise<Response>): Promise<Response> {
  return withRoom(owner, log.bytes(), () => {
    checkExists(log);
    return read();
  });
}

const knownTo = (request: Request): string | undefined => request.headers.get(GENERATION_HEADER) ?? undefined;

function named(response: Response, { generation }: { generation?: string | undefined }): Response {
  if (generation) response.headers.set(GENERATION_HEADER, generation);
  return response;
}

const appendedResponse = (appended: Appended): Response =>
  named(Response.json({ position: appended.position }), appended);

/** Each route's method, and its path after the conversation's id. */
export const ROUTES: Readonly<Record<string, (call: Call) => Promise<Response>>> = {
  "POST /messages": (call) =>
    withJson(call, AppendRequest, async ({ at, messages, expiresIn }, stringify) => {
      const { log, storage } = call;
      const batch = { at, generation: knownTo(call.request), stringify };
      const appended = await appendMessages(log, messages, batch, optionsOf(call));
      if (expiresIn === null) await storage.deleteAlarm();
      else if (expiresIn && appended.position > 0) await storage.setAlarm(Date.now() + expiresIn * 1000);
      return appendedResponse(appended);
    }),

  "GET /messages": (call) => {
    const { request, log } = call;
    const { from = 0, limit = PAGE_MESSAGES } = readQuery(request, PageQuery);
    return reading(call, async () => {
      const end = await readEnd(log);
      const to = from + limit;
      const { items, stringify } = await readItems(log, end, "messages", [from, to]);
      const page = { messages: items, next: to < end.messages ? to : null, position: end.messages };
      return named(jsonResponse(stringify(page)), end);
    });
  },

  "POST /rewind": async (call) => {
    const { to, at } = await withJson(call, RewindRequest, (given) => given);
    const generation = knownTo(call.request);
    return reading(call, async () => appendedResponse(await rewind(call.log, to, { at, generation })));
  },

  "GET /left-behind": (call) =>
    reading(call, async () => {
      const leftBehind: LeftBehind[] = [];
      const { stringify } = await readAll(call.log, leftBehind);
      return jsonResponse(stringify({ leftBehind }));
    }),

  "GET /view": (call) => {
    const { peek, ...query } = readQuery(call.request, ViewQuery);
    const options = optionsOf(call, query);
    return reading(call, async () => {
      const { view, stored } = await viewOf(call.log, options, peek === "true");
      return named(jsonResponse(stored.stringify(view)), stored.end);
    });
  },

  "POST /recall": async (call) => {
    const query = await withJson(call, RecallSchema, (given) => given as RecallQuery);
    const options = optionsOf(call);
    return reading(call, async () => {
      const { messages, end, stringify } = await readAll(call.log);
      checkIsRequest(end);
      return jsonResponse(stringify(recall(messages, query, options)));
    });
  },

  "POST /summaries": (call) =>
    withJson(call, SummariesRequest, async ({ at, summaries }) => {
      const { request, log } = call;
      checkExists(log);
      return appendedResponse(await appendSummaries(log, summaries, { at, generation: knownTo(request) }));
    }),

  "GET /summaries": (call) =>
    reading(call, async () => Response.json({ summaries: (await readAll(call.log)).summaries })),

  "DELETE ": async ({ request, log }) => {
    const { at } = readQuery(request, DeleteQuery);
    const known = knownTo(request);
    const isKnown = ({ messages, generation }: End): boolean =>
      (at ?? messages) === messages && (known ?? generation) === generation;
    await (at === undefined && known === undefined ? log.delete() : deleteKnown(log, known, isKnown));
    return new Response(null, { status: 204 });
  },
};

export class ConversationObject {
  readonly #base: Omit<Call, "request" | "owner">;

  constructor({ storage }: DurableObjectState, env: Env) {
    this.#base = { log: sqlLog(storage), storage, env };
  }

  /** The runtime holds each response back until the writes before it are durable. */
  async fetch(request: Request): Promise<Response> {
    try {
      // An alarm may ring late.
      const expiry = await this.#base.storage.getAlarm();
      if (expiry !== null && expiry <= Date.now()) await this.alarm();
      const route = `${request.method} ${new URL(request.url).pathname.replace(/\/$/, "")}`;
      return await ROUTES[route]!({ ...this.#base, request, owner: request.headers.get(OWNER_HEADER)! });
    } catch (error) {
      return errorResponse(error);
    }
  }

  alarm(): Promise<void> {
    return this.#base.log.delete();
  }
}
