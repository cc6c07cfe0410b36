// Node's own WebSocket came only with version 22, and can't send a proxy's password.

import WebSocket from "ws";

import { Client as AnyClient } from "./client.js";

export * from "./index.js";

export class Client extends AnyClient {
  constructor(url, settings) {
    // A dead link would otherwise keep the process alive for 30 s after it was closed.
    const openSocket = (address, headers) =>
      new WebSocket(address, { headers, closeTimeout: 1000 });
    super(url, { openSocket, ...settings });
  }
}
