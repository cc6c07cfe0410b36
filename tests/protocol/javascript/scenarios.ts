// A user's program, built on the packed package: node scenarios.js SCENARIO SERVER ENCODING [KEY]
//
// A line that it prints asks the test for something, which answers with a line when that is done.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createInterface } from "node:readline";

import { ApiError, Client, type MatchEvent, type Prompted, type State } from "gamenight-client";
import { msgpack } from "gamenight-client/msgpack";

const [scenario, url, encodingName, key] = process.argv.slice(2);
const encoding = encodingName === "msgpack" ? msgpack : undefined;
const client = new Client(url, { encoding });
const replies = createInterface({ input: process.stdin });
const ROLL = { type: "roll" } as const;
const QUICK = { game: "farkle", name: "Zoë", options: { target: 500 }, bot_delay_ms: 0 } as const;

function ask(favour: string) {
  console.log(favour);
  return new Promise((done) => replies.once("line", done));
}

async function all<Item>(items: AsyncIterable<Item>) {
  const found = [];
  for await (const item of items) found.push(item);
  return found;
}

async function signUp(bot = false) {
  const own = new Client(url, { encoding });
  return { own, ...(await own.account.signUp({ name: `Zoë #${randomUUID().slice(0, 8)}?`, bot })) };
}

async function eventually<Item>(items: () => AsyncIterable<Item>, wanted: number) {
  while (true) {
    const found = await all(items());
    if (found.length >= wanted) return found;
    await new Promise((resume) => setTimeout(resume, 50));
  }
}

const count = (state: State, type: string) =>
  state.events.filter((event) => event.type === type).length;

/** Never run: that it compiles is the test. */
export async function types(state: State) {
  if (state.game === "farkle" && state.view) {
    state.view.turn_points satisfies number;
    for (const event of state.events) {
      event.version satisfies number;
      if (event.type === "kept") event.points satisfies number;
    }
  }
  // @ts-expect-error: a typo
  state.promt;
  // @ts-expect-error: that option is Heckmeck's
  await client.create({ game: "farkle", options: { bust: "flip" } });
  const farkle = await client.create({ game: "farkle" });
  // @ts-expect-error: that move is Heckmeck's
  await farkle.play(() => ({ type: "stop" }));
  await farkle.play(({ view }) => (view.turn_points >= 300 ? { type: "bank" } : ROLL));
  (await farkle.record()).options.target satisfies number | null | undefined;
  for await (const record of client.player("Ada").records({ game: "farkle" })) {
    record.options.target satisfies number | null | undefined;
  }
  const cup = { name: "Cup", game: "farkle", rounds: 1, table_size: 2 } as const;
  // @ts-expect-error: that option is Heckmeck's
  await client.createTournament({ ...cup, options: { bust: "flip" } });
  const pig = await client.create({ game: "pig", options: { target: 30 } });
  await pig.play(({ prompt }) => prompt.moves[0]);
  await client.match("any").play(({ prompt }) => prompt.moves[0]);
}

const SCENARIOS: Record<string, () => Promise<void>> = {
  async routes() {
    const { fetch } = globalThis;
    const called = new Set<string>();
    globalThis.fetch = (address, request) => {
      called.add(`${request?.method ?? "GET"} ${new URL(`${address}`).pathname}`);
      return fetch(address, request);
    };
    assert.ok((await client.isAlive()) && (await client.isReady()));
    assert.ok((await client.games()).some(({ id }) => id === "farkle"));
    const seats = ["open", "reserved", "open", "open"];
    const host = await client.create({ ...QUICK, seats, public: true });
    const other = await client.create({ ...QUICK, seats, public: true });
    const listed = (await all(client.lobby({ limit: 1 }))).map(({ match }) => match);
    assert.ok(listed.includes(host.id) && listed.includes(other.id));
    const grace = await client.join(host.id, { name: "Grace", key: host.invites[0].key });
    assert.equal(grace.seat, 1);
    await grace.leave();
    const edsger = await client.join(host.id, { name: "Edsger", seat: 2 });
    await host.remove(2);
    await assert.rejects(edsger.state(), { code: "bad_token" });
    await assert.rejects(all(edsger.connect()), { code: "bad_token" });
    assert.equal((await host.abort()).result?.reason, "abandoned");
    assert.equal((await client.quickMatch({ game: "farkle", name: "A", pool: host.id })).seat, 0);

    const phone = await client.create({ ...QUICK, seats: ["open", "open"], hints: true });
    await phone.start();
    const ada = await client.join<"farkle">(phone.id, { key: (await phone.invite(0)).key });
    assert.ok((await ada.pause()).paused);
    assert.ok(!(await ada.unpause()).paused);
    await ada.ready();
    await ada.resume();
    await ada.chat("🀄 <b>");
    const state = await client.match<"farkle">(ada.id, `${ada.token}\n`).state({ after: 0 });
    assert.ok(state.events.some((event) => event.type === "chat" && event.text === "🀄 <b>"));
    const position = { view: state.view ?? assert.fail(), options: QUICK.options };
    assert.deepEqual(await client.advice("farkle", position), await ada.hint());
    assert.equal((await ada.move(state, ROLL, { until: "prompt" })).ack, 1);
    const { result } = await ada.play(async () => (await ada.hint()).moves[0].move);
    assert.deepEqual((await ada.record()).result, result);
    assert.ok((await ada.review()).decisions.length && (await ada.replay()).length);
    assert.deepEqual((await (await ada.rematch()).resign()).result?.forfeits, [0]);

    const admin = client.admin(key);
    assert.ok((await all(admin.matches({ status: "waiting" }))).some((each) => each.match === other.id));
    assert.equal((await admin.close(other.id)).status, "finished");
    assert.equal((await admin.block("192.0.2.7", "a test")).blocks.length, 1);
    assert.equal((await admin.unblock("192.0.2.7")).blocks.length, 0);
    assert.equal((await admin.switchAdvice(true)).advice, (await admin.orders()).advice);
    await SCENARIOS.players();
    await SCENARIOS.tournaments();
    for (const route of called) await ask(`called ${route}`);
  },

  async players() {
    const [ada, bot] = [await signUp(), await signUp(true)];
    const phone = new Client(url, { encoding });
    await assert.rejects(phone.me(), { code: "bad_token" });
    const link = await phone.account.openLink({ label: "Phone" });
    assert.equal(await phone.account.collect(link), null);
    const { device } = await ada.own.account.approve(link.code);
    assert.equal((await phone.account.collect(link))?.player, (await phone.me()).player);
    assert.equal((await phone.account.devices()).length, 2);
    await assert.rejects(ada.own.account.revoke(".."), { code: "not_found" });
    const changes = phone.follow();
    await changes.next();
    await ada.own.account.revoke(device);
    await assert.rejects(changes.next(), { code: "bad_token" });
    await phone.account.recover({ recovery: await ada.own.account.renewRecovery() });

    const seats = ["open", `player:${bot.name}`];
    await bot.own.decline((await phone.create({ game: "farkle", seats })).id, "Not now");
    const rated = await phone.create({ game: "farkle", seats, rated: true });
    const { invitations } = await bot.own.me();
    assert.deepEqual([invitations.length, (await bot.own.join(invitations[0].match)).id], [1, rated.id]);
    await ada.own.match(rated.id).resign();
    const player = client.player(ada.name);
    assert.equal((await eventually(() => player.matches(), 1))[0].match, rated.id);
    assert.deepEqual(await all(player.records()), [await rated.record()]);
    assert.equal((await player.ratingCourse("farkle"))[0].rating, (await player.profile()).ratings[0].rating);
    assert.ok((await all(client.players({ bot: true }))).some(({ name }) => name === bot.name));
    assert.ok((await all(client.leaderboard("farkle"))).some(({ name }) => name === "expert"));

    const admin = client.admin(key);
    const { name } = await admin.rename(bot.name, `${bot.name}!`);
    assert.ok((await admin.ban(name)).banned);
    await assert.rejects(bot.own.me(), { code: "forbidden" });
    assert.ok(!(await admin.ban(name, false)).banned);
    await ada.own.account.delete();
    await assert.rejects(player.profile(), { code: "not_found" });
  },

  async tournaments() {
    const { own } = await signUp();
    const cup = await own.createTournament({ ...QUICK, rounds: 3, table_size: 2 });
    assert.equal((await all(own.tournaments({ mine: true })))[0].tournament, cup.id);
    const [zoe, typo] = (await cup.enter({ names: ["Zoë", "Typo"] })).entrants;
    await cup.withdraw(typo.entrant);
    await cup.enter({ bot: "easy" });
    await cup.nextRound();
    assert.equal((await cup.attendance()).tables[0].status, "waiting");
    assert.ok((await cup.pause()).paused && !(await cup.unpause()).paused);
    let now = await cup.announce("Tea");
    const guest = client.tournament<"farkle">(cup.id, (await cup.renewKey(zoe.entrant)).key ?? "");
    const last = await (await guest.seat()).play(({ prompt }) => prompt.moves[prompt.moves.length - 1]);
    while (!now.rounds[0].tables[0].scores) now = await guest.state({ mark: now.mark, wait: 30 });
    const { you, rounds } = now;
    assert.deepEqual([you, rounds[0].tables[0].scores], [zoe.entrant, last.result.scores]);
    assert.deepEqual((await all(cup.records()))[0].result, last.result);
    await cup.nextRound();
    await cup.start();
    await cup.settle({ round: 1, table: 1, scores: [7, 7] });
    assert.equal((await cup.end()).status, "finished");
    assert.match(await (await cup.standingsCsv()).text(), /Zoë/);
  },

  async playerAstray() {
    const { own, name } = await signUp();
    const stop = new AbortController();
    const changes = own.follow({ signal: stop.signal });
    await changes.next();
    await ask("cut");
    const challenge = () => client.create({ ...QUICK, seats: ["open", `player:${name}`] });
    const declined = await challenge();
    assert.equal((await changes.next()).value.invitations[0].match, declined.id);
    stop.abort();
    assert.ok((await changes.next()).done);
    await own.decline(declined.id);
    await (await own.create({ ...QUICK, seats: ["open", "open"] })).leave();
    for (const _ of [1, 2, 3]) {
      const match = await own.create(QUICK);
      await match.play(({ prompt }) => prompt.moves[prompt.moves.length - 1]);
    }
    await eventually(() => own.player(name).matches(), 3);
    const records = await all(own.player(name).records());

    const whole = records.map((record) => `${JSON.stringify(record)}\n`).join("");
    const tries = ["cut", "silent", "whole"];
    const standIn = createServer((_, response) => {
      const how = tries.shift();
      if (how === "whole") response.end(whole);
      else response.write(whole.slice(0, whole.indexOf("\n") + 9), () => how === "cut" && response.destroy());
    });
    await new Promise((ready) => standIn.listen(0, "127.0.0.1", () => ready(null)));
    const near = new Client(`127.0.0.1:${(standIn.address() as AddressInfo).port}`, { timeout: 1 });
    assert.deepEqual([await all(near.player(name).records()), tries], [records, []]);
    standIn.closeAllConnections();
    standIn.close();
  },

  async tiles() {
    const options = { length: "hand" } as const;
    const ada = await client.create({ game: "mahjong", name: "Ada", options, bot_delay_ms: 0 });
    const last = await ada.play(({ prompt }) => prompt.moves[prompt.moves.length - 1]);
    assert.equal(last.result.reason, "completed");
  },

  async refusals() {
    const ada = await client.create({ game: "heckmeck", name: "Ada" });
    await assert.rejects(ada.play(() => ({ type: "stop" })), (error) => {
      return error instanceof ApiError && error.code === "illegal_move" && Boolean(error.rule);
    });
    const loose = client.match<"any">(ada.id, ada.token);
    await assert.rejects(loose.play(() => undefined as never), /a move is an object/);
    await assert.rejects(loose.play(() => ({ type: "roll", a: 1e300 })), ApiError);
    await assert.rejects(loose.play(() => ({ type: "x".repeat(70_000) })), { code: "too_large" });
    await assert.rejects(client.create({ ...QUICK, bot_delay_ms: -1 }), { field: "bot_delay_ms" });
    await assert.rejects(all(client.match("nonsense").connect()), { code: "not_found" });
    assert.throws(() => new Client("ftp://ada:secret@host"), /not "ftp:\/\/host"/);

    await ask("block");
    const hasty = new Client(url, { encoding, patience: 0.3 });
    assert.equal(await hasty.isAlive(), false);
    await assert.rejects(hasty.games(), { code: "unavailable" });
    await assert.rejects(all(hasty.match(ada.id).connect()), { code: "unavailable" });
  },

  async requestsAstray() {
    const seats = ["open", "open", "open"];
    const ada = await client.create({ game: "heckmeck", seats, name: "Ada", bot_delay_ms: 10_000 });
    const grace = await client.join(ada.id, { name: "Grace" });
    await ada.move(await ada.start(), ROLL);
    await grace.leave();
    await assert.rejects(ada.chat("Once"), { code: "unavailable" });
    const state = await ada.state({ after: 0 });
    const counts = ["started", "rolled", "left", "chat"].map((type) => count(state, type));
    assert.deepEqual([grace.seat, ...counts], [1, 1, 1, 1, 1]);
  },

  async framesAstray() {
    const seats = ["open", "bot:easy"];
    const made = await client.create({ game: "heckmeck", seats, name: "Ada", bot_delay_ms: 0 });
    const ada = new Client(url, { encoding, timeout: 2 }).match<"heckmeck">(made.id, made.token);
    const asked: number[] = [];
    const events: MatchEvent<"heckmeck">[] = [];
    const last = await ada.play(async ({ prompt, events: news }) => {
      events.push(...news);
      if (asked.push(prompt.decision) % 15 === 0) await ask("cut");
      return prompt.moves[prompt.moves.length - 1];
    });
    assert.deepEqual(asked, Array.from({ length: last.answered ?? 0 }, (_, index) => index + 1));
    assert.deepEqual([...events, ...last.events], (await made.state({ after: 0 })).events);
  },

  async dozing() {
    const ada = await client.create({ ...QUICK, turn_seconds: 1, away_after: 1 });
    await ada.play(async ({ prompt, version }: Prompted<"farkle">) => {
      if (prompt.decision === 1) await ada.state({ after: version, wait: 30 });
      return prompt.moves[prompt.moves.length - 1];
    });
    assert.ok(count(await ada.state({ after: 0 }), "resumed"));
  },

  async longHistory() {
    const ada = await client.create({ game: "heckmeck", name: "Ada" });
    for (let bout = 0; bout < 26; bout++) {
      await Promise.all(Array.from({ length: 20 }, () => ada.chat("Hello")));
    }
    assert.equal(count(await ada.state({ after: 0 }), "chat"), 520);
    for await (const state of ada.connect()) {
      assert.deepEqual([count(state, "chat"), state.more], [520, undefined]);
      break;
    }
  },

  async lostHistory() {
    const ada = await client.create({ game: "heckmeck", name: "Ada" });
    await ask("back_up");
    const connection = ada.connect();
    const states = connection[Symbol.asyncIterator]();
    const next = async () => (await states.next()).value ?? assert.fail();
    const kept = await next();
    await connection.move(kept, ROLL);
    const lost = await next();
    await ask("restore");
    const state = await next();
    assert.deepEqual([state.reset, state.events], [true, kept.events]);
    const late = connection.move(lost, lost.prompt?.moves[0] ?? assert.fail());
    await assert.rejects(late, { code: "stale_decision" });
    await connection.move(state, ROLL);
    connection.close();
  },

  async password() {
    await SCENARIOS.tiles();
    await (await client.create(QUICK)).leave();
    const wrong = new Client(url.replace(/:[^:]*@/, ":hunter2@"));
    await assert.rejects(wrong.games(), /wants a password/);
  },
};

await SCENARIOS[scenario]();
replies.close();
