export * from "../dist/index.js";
export type { Settings } from "../dist/transport/server.js";
export type * from "./messages.js";
