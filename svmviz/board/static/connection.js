// The tab's one line to the server: the socket when it is up, and plain HTTP when it is not.

import { config } from "./config.js";

const SOCKET = new URL("../socket", import.meta.url.replace(/^http/, "ws"));
const POST = new URL("../ask", import.meta.url);
const RETRY_MS = 700;
/** After this long, a newer request is sent without waiting, and the server drops the older. */
const PATIENCE_MS = 250;
const QUICK_MS = 60;

/** @typedef {{ text: string, channel: string, settle: (reply: Reply) => void, abort?: AbortController }} Call */
/** @type {Map<number, Call>} */
const calls = new Map();
/** @type {WebSocket | null} */
let socket = null;
let lastId = 0;
let failedAttempts = 0;

/** Fires "change" when the server is lost or found. */
export const line = Object.assign(new EventTarget(), { online: true });

/** @param {boolean} online */
function setOnline(online) {
  if (line.online === online) return;
  line.online = online;
  failedAttempts = 0;
  line.dispatchEvent(new Event("change"));
}

/** @param {Reply} reply */
function deliver(reply) {
  const call = calls.get(reply.id);
  calls.delete(reply.id);
  setOnline(true);
  call?.settle(reply);
}

/** @param {number} id */
async function transmit(id) {
  const call = calls.get(id);
  if (!call) return;
  if (socket) return socket.send(call.text);
  call.abort = new AbortController();
  let reply;
  try {
    const response = await fetch(POST, {
      method: "POST",
      body: call.text,
      signal: call.abort.signal,
    });
    if (response.status >= 500) throw new Error(response.statusText);
    reply = await response.json();
  } catch {
    if (!calls.has(id)) return;
    setOnline(false);
    return void setTimeout(transmit, RETRY_MS, id);
  }
  deliver({ ...reply, id });
}

function connect() {
  const candidate = new WebSocket(SOCKET);
  // A proxy can accept a socket and pass nothing on, so it counts only once the server has spoken.
  candidate.onmessage = ({ data }) => {
    const reply = JSON.parse(data);
    if (reply.ready) [socket, failedAttempts] = [candidate, 0];
    deliver(reply);
  };
  candidate.onclose = () => {
    if (socket === candidate) {
      socket = null;
      // Asking for something shows at once whether the whole server is gone.
      if (calls.size) [...calls.keys()].forEach(transmit);
      else void ask("preset", { source: { data: "empty" } }, "ping");
    }
    setTimeout(connect, RETRY_MS * Math.min(++failedAttempts, 15));
  };
}
connect();

/**
 * Send one request. An unanswered one on the same channel is dropped, and never resolves.
 * @param {string} kind @param {object} body @param {string} [channel]
 * @returns {Promise<Reply>}
 */
export function ask(kind, body, channel = kind) {
  for (const [id, call] of calls) {
    if (call.channel !== channel) continue;
    calls.delete(id);
    call.abort?.abort();
  }
  const id = ++lastId;
  const text = JSON.stringify({ id, channel, kind, language: config.language, body });
  return new Promise((settle) => {
    calls.set(id, { text, channel, settle });
    void transmit(id);
  });
}

/** Keeps one answer up to date, with one request in flight and at most one more owed. */
export class Feed {
  /** Whether the last answer took no more than a few frames. */
  quick = true;
  #sentAt = 0;
  #busy = false;
  #owed = false;
  #timer = 0;

  /**
   * @param {string} kind @param {string} channel
   * @param {() => any} question builds the request's body from the state of the moment
   * @param {(reply: Reply, body: any) => void} onReply
   * @param {AbortSignal} signal
   */
  constructor(kind, channel, question, onReply, signal) {
    this.kind = kind;
    this.channel = channel;
    this.question = question;
    this.onReply = onReply;
    this.signal = signal;
  }

  get idle() {
    return !this.#busy;
  }

  refresh() {
    const wait = this.#busy ? this.#sentAt + PATIENCE_MS - performance.now() : 0;
    if (wait <= 0) return void this.#send();
    if (!this.#owed) this.#timer = window.setTimeout(() => this.#send(), wait);
    this.#owed = true;
  }

  async #send() {
    clearTimeout(this.#timer);
    this.#owed = false;
    if (this.signal.aborted) return;
    const body = this.question();
    this.#busy = true;
    this.#sentAt = performance.now();
    const reply = await ask(this.kind, body, this.channel);
    this.#busy = false;
    this.quick = performance.now() - this.#sentAt < QUICK_MS;
    // The server works on the next edit while this one is painted.
    if (this.#owed) void this.#send();
    if (!this.signal.aborted) this.onReply(reply, body);
  }
}
