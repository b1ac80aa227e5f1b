import { WebSocket } from 'ws';

/** Close codes, from the range that WebSocket leaves to applications. */
export const Closed = { Malformed: 4400, Flooding: 4429, RoomFailed: 4500 } as const;

/** What a browser closes with when its page is reloaded or left. */
const GOING_AWAY = 1001;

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
  #closeCode: number | undefined;

  /** Whether it ended because the network or the page went away, and not because either side chose to close it. */
  get dropped(): boolean {
    return this.#closeCode === undefined || this.#closeCode === GOING_AWAY;
  }

  /** `ws` calls this too, to answer the other side's close or a frame that is too long. */
  override close(code?: number, reason?: string | Buffer): void {
    this.#closeCode ??= code;
    super.close(code, reason);
  }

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
