// Plays through the types that openapi-typescript makes: node play.js SERVER

import createClient from "openapi-fetch";

import type { components, paths } from "./schema.js";

type Schemas = components["schemas"];

const api = createClient<paths>({ baseUrl: process.argv[2] });

function answer<Data>({ data, error }: { data?: Data; error?: Schemas["Error"] }): Data {
  if (data === undefined) throw new Error(error?.message);
  return data;
}

/** It compiles only if `game` narrows a state, and `type` an event. */
function tally(state: Schemas["State"]): number {
  let pieces = 0;
  if (state.game === "farkle" && state.view) {
    state.view.turn_points satisfies number;
    // @ts-expect-error: that is mahjong's
    state.view.tiles_left satisfies number;
    for (const event of state.events) {
      event.version satisfies number;
      if (event.type === "rolled") pieces += event.dice.length;
      if (event.type === "finished") event.result.winners satisfies number[];
    }
  }
  if (state.game === "mahjong") {
    for (const event of state.events) {
      if (event.type === "dahai") pieces += Math.sign(event.pai.length);
      if (event.type === "hora") event.yakus satisfies (string | number)[][];
    }
  }
  return pieces;
}

async function play(body: Schemas["NewMatch"]) {
  const { match, token } = answer(await api.POST("/v1/matches", { body }));
  const headers = { Authorization: `Bearer ${token}` };
  const path = { match };
  const waiting = { headers, params: { path, query: { until: "prompt" as const } } };
  let state = answer(await api.GET("/v1/matches/{match}", waiting));
  while (!state.result) {
    if (state.prompt) {
      const hint = answer(await api.GET("/v1/matches/{match}/hint", { headers, params: { path } }));
      const { decision, moves } = state.prompt;
      const body = { decision, move: decision % 2 ? hint.moves[0].move : moves[moves.length - 1] };
      state = answer(await api.POST("/v1/matches/{match}/moves", { ...waiting, body }));
    } else {
      state = answer(await api.GET("/v1/matches/{match}", waiting));
    }
  }
  const params = { path, query: { after: 0 } };
  const pieces = tally(answer(await api.GET("/v1/matches/{match}", { headers, params })));
  console.log(JSON.stringify({ match, pieces }));
}

// The first request of the guide, with no field that has a default.
answer(await api.POST("/v1/matches", { body: { game: "heckmeck", name: "Ada" } }));
const common = { name: "TypeScript", bot_delay_ms: 0, seed: "generated" };
await play({ ...common, game: "farkle", options: { target: 1000 } });
await play({ ...common, game: "mahjong", options: { length: "hand" } });
