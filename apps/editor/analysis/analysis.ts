import { batch, computed, effect, signal, untracked } from '@preact/signals';
import type { Editor } from '../state/editor.ts';
import { entriesOf } from './entries.ts';
import type { Findings, Job } from './findings.ts';

/** Milliseconds without an edit before the level is analysed again. */
const QUIET_MS = 250;

/** Keeps the findings up with the document, in a worker, so that no search can hold up the page. */
export class Analysis {
  /** Older findings stay until they are replaced, so that nothing flickers while the designer works. */
  readonly findings = signal<Findings>({});
  readonly busy = signal(true);
  /** The moment of the way that is shown, in seconds, while it is played back. */
  readonly time = signal<number | undefined>(undefined);
  readonly running = signal(false);
  readonly entries = computed(() => entriesOf(this.#editor, this.findings.value));
  readonly #editor: Editor;
  #worker: Worker | undefined;
  #working = false;
  #frame = 0;

  constructor(editor: Editor) {
    this.#editor = editor;
    effect(() => {
      const { map } = editor.level.present.value;
      untracked(() => this.#abandon());
      const timer = setTimeout(
        () =>
          this.#start({ handover: editor.handover(map), game: editor.setup.gameUrl, stamp: editor.setup.stamp ?? '' }),
        QUIET_MS,
      );
      return () => clearTimeout(timer);
    });
  }

  /** Plays the way back from where it was paused, or else from its start. */
  play(): void {
    const seconds = this.findings.value.recording?.seconds ?? 0;
    const from = (this.time.value ?? seconds) < seconds ? this.time.value! : 0;
    const began = performance.now();
    const advance = (): void => {
      this.seek(Math.min(seconds, from + (performance.now() - began) / 1000), true);
      if (this.time.value === seconds) this.running.value = false;
      else this.#frame = requestAnimationFrame(advance);
    };
    advance();
  }

  /** Shows one moment, or with `undefined` the level as it starts. */
  seek(time: number | undefined, running = false): void {
    cancelAnimationFrame(this.#frame);
    batch(() => {
      this.time.value = time;
      this.running.value = running;
    });
  }

  /** A search can't be asked to stop, so a worker that is still on an old document is ended. */
  #abandon(): void {
    if (this.#working) {
      this.#worker!.onmessage = null;
      this.#worker!.terminate();
      this.#worker = undefined;
    }
    this.#working = false;
    this.busy.value = true;
    this.seek(undefined);
  }

  #start(job: Job): void {
    const receive = (part: Findings): void => {
      // A worker remembers an import that failed, so the next job gets a new one.
      if (part.failure !== undefined) this.#abandon();
      this.#working = !part.done;
      batch(() => {
        this.findings.value =
          part.failure === undefined ? { ...this.findings.value, failure: undefined, ...part } : part;
        this.busy.value = !part.done;
      });
    };
    this.#worker ??= new Worker('/workers/editor.js', { type: 'module' });
    this.#worker.onmessage = ({ data }: MessageEvent<Findings>) => receive(data);
    this.#worker.onerror = ({ message }) => {
      receive({ failure: `The checks couldn't run: ${message ?? 'the server has stopped'}.`, done: true });
    };
    this.#working = true;
    this.#worker.postMessage(job);
  }
}
