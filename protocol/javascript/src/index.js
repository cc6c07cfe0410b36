export { Account } from "./account.js";
export { Admin } from "./admin.js";
export { Client } from "./client.js";
export { Connection } from "./connection.js";
export { Match } from "./match.js";
export { Player } from "./player.js";
export { Tournament } from "./tournament.js";
export { ApiError } from "./transport/errors.js";
