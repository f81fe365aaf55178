// One text in memory that a worker and the page share, so that the page can read it at any moment.

const HEADER_BYTES = 8; // the text's number, and its length
const MOST_BYTES = 500_000;

/** There is none where the browser does not isolate the page. */
export function newMailbox() {
  return self.crossOriginIsolated ? new SharedArrayBuffer(HEADER_BYTES + MOST_BYTES) : null;
}

/** @param {SharedArrayBuffer} mailbox @param {number} number @param {string} text */
export function leave(mailbox, number, text) {
  const [header, bytes] = [new Int32Array(mailbox, 0, 2), new TextEncoder().encode(text)];
  if (bytes.length > MOST_BYTES) return;
  new Uint8Array(mailbox, HEADER_BYTES).set(bytes);
  header[1] = bytes.length;
  Atomics.store(header, 0, number);
}

/** Block until that text is there, or the time is up. @param {SharedArrayBuffer} mailbox @param {number} number @param {number} ms */
export function collect(mailbox, number, ms) {
  const [header, deadline] = [new Int32Array(mailbox, 0, 2), performance.now() + ms];
  // A page may not sleep on shared memory.
  while (Atomics.load(header, 0) !== number) if (performance.now() > deadline) return null;
  return new TextDecoder().decode(new Uint8Array(mailbox, HEADER_BYTES, header[1]).slice());
}
