import { FoecraftError, show } from '../core/math/index.ts';
import { type InputRecord, type InputSource, merge, restingRecord } from './record.ts';

/** Several devices for one player: the one pushed furthest moves, and all press buttons. Disposing disposes them. */
export function combineInputs(...sources: InputSource[]): InputSource {
  for (const [index, source] of sources.entries()) {
    if (typeof source?.sample === 'function' && typeof source.dispose === 'function') continue;
    throw new FoecraftError(
      `combineInputs: argument ${index + 1} must be an input, such as createKeyboardInput(), but is ${show(source)}.`,
    );
  }
  const part = restingRecord();
  return {
    sample(into: InputRecord = restingRecord()): InputRecord {
      into.x = into.y = into.buttons = 0;
      for (const source of sources) merge(into, source.sample(part));
      return into;
    },
    dispose(): void {
      for (const source of sources) source.dispose();
    },
  };
}
