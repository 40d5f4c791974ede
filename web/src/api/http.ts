import {
  create,
  type DescMessage,
  fromJsonString,
  type MessageInitShape,
  type MessageShape,
  toJsonString,
} from "@bufbuild/protobuf";
import { backoff, sleep } from "../lib/async";
import { credentials } from "./credentials";

const CODE_OF_STATUS: Partial<Record<number, string>> = {
  401: "UNAUTHENTICATED",
  408: "DEADLINE_EXCEEDED",
  413: "INVALID_ARGUMENT",
  429: "RESOURCE_EXHAUSTED",
};

/** A failed request. `code` is the name of a gRPC status, and `reason` the service's own cause. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly code: string,
    readonly reason = "",
  ) {
    super(message);
  }

  /** Reads the API's error body. A proxy may answer with anything, and then only its status counts. */
  static parse(body: string, status: number): ApiError {
    try {
      const { error } = JSON.parse(body) as { error: { message: string; code: string; reason?: string } };
      if (error.code) return new ApiError(error.message, error.code, error.reason);
    } catch {
      // Not the API's JSON.
    }
    const code = status > 500 ? "UNAVAILABLE" : (CODE_OF_STATUS[status] ?? "UNKNOWN");
    return new ApiError(`the server answered with status ${status}`, code);
  }
}

/** Whether `error` is a failed request with one of these codes. */
export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof ApiError && codes.includes(error.code);
}

/** Whether the same request may succeed later. An answer that was cut short or is not the API's is no refusal. */
export function isTransient(error: unknown): boolean {
  const codes = ["UNAVAILABLE", "DEADLINE_EXCEEDED", "RESOURCE_EXHAUSTED", "UNAUTHENTICATED"];
  return !(error instanceof ApiError) || hasCode(error, ...codes);
}

/** Whether the request may have been carried out, and only its answer lost. */
export function isUnanswered(error: unknown): boolean {
  return hasCode(error, "UNAVAILABLE", "DEADLINE_EXCEEDED");
}

/** A list repeats its parameter. */
export type Query = Record<string, string | string[] | number | bigint | boolean | undefined>;

export interface Request {
  method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  query?: Query;
  /** JSON, or a file. */
  body?: string | Blob;
  signal?: AbortSignal;
  /** Lets the request outlive the page. */
  keepalive?: boolean;
  /** How often to try while the server is unavailable. Creating requests carry an id, so a repeat is safe. */
  attempts?: number;
}

/** Builds a path under `/v1`, escaping what is interpolated. */
export function path(parts: TemplateStringsArray, ...values: string[]): string {
  return `/v1${String.raw(parts, ...values.map(encodeURIComponent))}`;
}

/** Sends a request, and throws an `ApiError` unless it succeeds. */
export async function send(url: string, request: Request = {}): Promise<Response> {
  const { attempts = 4 } = request;
  // A later attempt must not go out as whoever has signed in since.
  const { signIn } = credentials.state;
  for (let attempt = 1; ; attempt++) {
    try {
      return await sendOnce(url, request, signIn);
    } catch (error) {
      if (attempt >= attempts || !hasCode(error, "UNAVAILABLE")) throw error;
      await sleep(backoff(attempt - 1), request.signal);
    }
  }
}

/** Sends a request whose answer is a `schema` message. */
export async function call<Desc extends DescMessage>(
  schema: Desc,
  url: string,
  request?: Request,
): Promise<MessageShape<Desc>> {
  return decode(schema, await (await send(url, request)).text());
}

/** Reads proto3 JSON. Fields that a newer server has added are ignored. */
export function decode<Desc extends DescMessage>(schema: Desc, json: string): MessageShape<Desc> {
  return fromJsonString(schema, json, { ignoreUnknownFields: true });
}

/** Writes proto3 JSON. */
export function encode<Desc extends DescMessage>(schema: Desc, fields: MessageInitShape<Desc>): string {
  return toJsonString(schema, create(schema, fields));
}

/** Every page of a list. */
export async function allPages<Desc extends DescMessage>(
  schema: Desc,
  url: string,
): Promise<MessageShape<Desc>[]> {
  const pages: MessageShape<Desc>[] = [];
  let pageToken = "";
  do {
    const page = await call(schema, url, { query: { pageSize: 200, pageToken } });
    pages.push(page);
    pageToken = "nextPageToken" in page ? String(page.nextPageToken) : "";
  } while (pageToken);
  return pages;
}

/** A token that the server refuses is renewed if it can be, and the request is then made once more. */
async function sendOnce(url: string, request: Request, signIn: string, isRepeat = false): Promise<Response> {
  if (credentials.isOld) await credentials.refresh();
  const token = credentials.tokenOf(signIn);
  if (token === undefined) throw new ApiError("you have signed out", "UNAUTHENTICATED");
  const response = await exchange(url, token, request);
  if (response.ok) return response;

  const error = ApiError.parse(await response.text(), response.status);
  if (response.status !== 401) throw error;
  if (!isRepeat) {
    await credentials.renew(token).catch(() => {
      throw new ApiError("the sign-in provider cannot be reached", "UNAVAILABLE");
    });
    if (credentials.tokenOf(signIn) !== token) return sendOnce(url, request, signIn, true);
  }
  credentials.refuse(token, error);
  throw error;
}

async function exchange(
  url: string,
  token: string,
  { method, query = {}, body, signal, keepalive }: Request,
): Promise<Response> {
  const headers = new Headers();
  if (token) headers.set("authorization", `Bearer ${token}`);
  if (body !== undefined) {
    headers.set("content-type", typeof body === "string" ? "application/json" : "application/octet-stream");
  }

  try {
    return await fetch(url + queryString(query), { method, headers, body, signal, keepalive });
  } catch (error) {
    if (error instanceof DOMException && error.name === "TimeoutError")
      throw new ApiError("the server did not answer in time", "DEADLINE_EXCEEDED");
    throw signal?.aborted ? error : new ApiError("the server cannot be reached", "UNAVAILABLE");
  }
}

/** With its "?", or empty. */
export function queryString(query: Query): string {
  const given = Object.entries(query)
    .flatMap(([name, values]) => [values].flat().map((value) => [name, value] as const))
    .filter(([, value]) => value !== undefined && value !== "");
  const text = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return text && `?${text}`;
}
