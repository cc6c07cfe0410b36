// Answers that come in parts: pages of a list, a stream of records, and a player's own socket.

import { Backoff } from "./transport/backoff.js";
import { ApiError, noAnswer } from "./transport/errors.js";
import { Feed } from "./transport/feed.js";
import { download, send } from "./transport/rest.js";

/** @import * as api from "../types/messages.js" */
/** @import { Request } from "./transport/rest.js" */
/** @import { Server } from "./transport/server.js" */

/**
 * The `items` of every page, each page fetched when it is needed.
 * @template Item
 * @param {Server} server
 * @param {string} path
 * @param {string} items
 * @param {Request} request
 * @returns {AsyncGenerator<Item>}
 */
export async function* pages(server, path, items, { token, query }) {
  /** @type {string | null} */
  let cursor = null;
  do {
    /** @type {Record<string, Item[]> & {cursor: string | null}} */
    const page = await send(server, "GET", path, { token, query: { ...query, cursor } });
    yield* page[items];
    cursor = page.cursor;
  } while (cursor);
}

/**
 * An export that is cut is asked for again, and goes on after the last record given.
 * @template {api.GameId} Game
 * @param {Server} server
 * @param {string} path
 * @param {Request} request
 * @returns {AsyncGenerator<api.MatchRecord<Game>>}
 */
export async function* records(server, path, request) {
  const backoff = new Backoff(server.patience);
  for (let last = null; ; ) {
    let caughtUp = last === null;
    try {
      for await (const line of lines(await download(server, path, request), server.timeout)) {
        const record = JSON.parse(line);
        if (caughtUp) {
          yield record;
          last = record.match;
          backoff.restart();
        }
        caughtUp ||= record.match === last;
      }
    } catch (error) {
      await waitOut(error, backoff);
      continue;
    }
    if (caughtUp) return;
    const message = "the export was cut, and has changed since: start it again";
    throw new ApiError({ code: "unavailable", message });
  }
}

/** A whole file, as its bytes. @param {Server} server @param {string} path */
export async function file(server, path) {
  for (const backoff = new Backoff(server.patience); ; ) {
    try {
      const response = await download(server, path);
      return await response.blob().catch((cause) => Promise.reject(noAnswer(cause)));
    } catch (error) {
      await waitOut(error, backoff);
    }
  }
}

/** @param {unknown} error @param {Backoff} backoff */
async function waitOut(error, backoff) {
  const pause = error instanceof ApiError && error.passing ? backoff.pauseAfter(error) : null;
  if (pause === null) throw error;
  await new Promise((resume) => setTimeout(resume, 1000 * pause));
}

/** @param {Response} response @param {number} seconds of silence after which it is given up */
async function* lines({ body }, seconds) {
  if (!body) return;
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  let silent = false;
  const giveUp = () => {
    silent = true;
    reader.cancel().catch(() => {}); // it fails if the stream already has
  };
  try {
    while (true) {
      const timer = setTimeout(giveUp, 1000 * seconds);
      const { done, value } = await reader
        .read()
        .catch((cause) => Promise.reject(noAnswer(cause)))
        .finally(() => clearTimeout(timer));
      if (done && (silent || rest)) throw noAnswer();
      if (done) return;
      const whole = (rest + value).split("\n");
      rest = whole.pop() ?? "";
      yield* whole;
    }
  } finally {
    giveUp();
  }
}

/**
 * Always the newest `Me`, and none twice.
 * @param {Server} server
 * @param {string} key
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<api.Schemas["Me"]>}
 */
export async function* follow(server, key, signal) {
  /** @type {{me?: api.Schemas["Me"], failure?: ApiError}} */
  const latest = {};
  let wake = () => {};
  /** @param {typeof latest} news */
  const take = (news) => {
    Object.assign(latest, news);
    wake();
  };
  /** @type {import("./transport/feed.js").Listener<api.Schemas["Me"]>} */
  const listener = { news: (me) => take({ me }), lost() {}, ended: (failure) => take({ failure }) };
  const feed = new Feed(server, "v1/me/ws", listener, key);
  const stop = () => {
    feed.close();
    wake();
  };
  signal?.addEventListener("abort", stop);
  try {
    for (let given; !signal?.aborted; ) {
      if (latest.failure) throw latest.failure;
      if (latest.me && latest.me.mark !== given) {
        given = latest.me.mark;
        yield latest.me;
      } else {
        await new Promise((resume) => {
          wake = () => resume(null);
        });
      }
    }
  } finally {
    signal?.removeEventListener("abort", stop);
    feed.close();
  }
}
