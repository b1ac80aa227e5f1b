import { accessSync, closeSync, constants, existsSync, openSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { FoecraftError } from '../core/math/index.ts';

function attempt<T>(path: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const reason = code === 'ENOENT' ? "its folder doesn't exist" : message;
    throw new FoecraftError(`${path} can't be written: ${reason}. Choose another path.`);
  }
}

/** Refuses, before any work is done, an output that can't be written or that would replace an input. */
export function checkOutput(path: string, inputs: readonly string[]): void {
  const exists = existsSync(path);
  attempt(path, () => accessSync(exists ? path : dirname(path), constants.W_OK));
  if (exists && statSync(path).isDirectory()) throw new FoecraftError(`${path} is a folder. Name a file in it.`);
  if (exists && inputs.some((input) => existsSync(input) && realpathSync(input) === realpathSync(path))) {
    throw new FoecraftError(`${path} is one of the files being read. Choose another path to write to.`);
  }
}

/** A text file that is written piece by piece. */
export class OutputFile {
  readonly #path: string;
  readonly #descriptor: number;

  constructor(path: string) {
    this.#path = path;
    this.#descriptor = attempt(path, () => openSync(path, 'w'));
  }

  write(text: string): this {
    attempt(this.#path, () => writeFileSync(this.#descriptor, text));
    return this;
  }

  close(): void {
    closeSync(this.#descriptor);
  }
}
