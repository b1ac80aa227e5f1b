import { WebSocket } from 'ws';

/** Close codes, from the range that WebSocket leaves to applications. */
export const Closed = { Malformed: 4400, Flooding: 4429, RoomFailed: 4500 } as const;

const FRAMES_A_SECOND = 120;
/** Five seconds of input at 60 Hz, which arrives all at once after a stall of the network. */
const BURST = 300;

/**
 * A connection that is closed when it sends too much, or something that makes its reader throw. This sits below the
 * room because Colyseus decodes part of a frame outside any `try`, and ends the process on an uncaught error.
 */
export class GuardedSocket extends WebSocket {
  #allowance = BURST;
  #countedAt = performance.now();

  override emit(event: string | symbol, ...args: unknown[]): boolean {
    if (event !== 'message' && event !== 'ping' && event !== 'pong') return super.emit(event, ...args);
    if (!this.#spend()) this.#refuse(Closed.Flooding);
    if (this.readyState !== WebSocket.OPEN) return false;
    try {
      return super.emit(event, ...args);
    } catch {
      this.#refuse(Closed.Malformed);
      return false;
    }
  }

  #spend(): boolean {
    const now = performance.now();
    this.#allowance = Math.min(BURST, this.#allowance + ((now - this.#countedAt) / 1000) * FRAMES_A_SECOND) - 1;
    this.#countedAt = now;
    return this.#allowance >= 0;
  }

  #refuse(code: number): void {
    if (this.readyState !== WebSocket.OPEN) return;
    this.close(code);
    // Otherwise a sender that ignores the close is read for 30 seconds more.
    setTimeout(() => this.terminate(), 1000).unref();
  }
}
