import type { Point } from 'foecraft';
import type { Editor } from '../state/editor.ts';
import type { Findings } from './findings.ts';

/** One line of the list of problems. */
export interface Entry {
  readonly severity: 'error' | 'warning';
  readonly message: string;
  /** Where to look, and the place among the objects of the one to select. */
  readonly at?: Point;
  readonly index?: number;
}

/** What the analysis found, with bad properties, the reader's warnings and missing pictures. Errors come first. */
export function entriesOf({ level, pictures }: Editor, { problems = [], failure }: Findings): Entry[] {
  const { items, objects, level: read } = level.present.value;
  const shorten = (text: string): string =>
    text.replace(
      /\/files\/\S*\/([^\s/,]+)/g,
      (_, name: string) => new URLSearchParams(`n=${name.replaceAll('+', '%2B')}`).get('n') ?? name,
    );
  const faults = items.flatMap((item): Entry[] =>
    item.fault
      ? [{ severity: 'error', message: `${item.name || item.kind?.name}: ${item.fault}`, at: item, index: item.index }]
      : [],
  );
  const found = problems.map(({ severity, message, x, y, objectId }): Entry => {
    const index = objects.findIndex(({ id }) => id === objectId);
    return { severity, message, at: { x, y }, index: index < 0 ? undefined : index };
  });
  const warnings = [
    ...read.warnings,
    ...pictures.missing.value.map((url) => `The image ${url} is missing. Put it there, or correct its path.`),
  ];
  const entries: Entry[] = [
    ...faults,
    ...(failure !== undefined && faults.length === 0
      ? [{ severity: 'error', message: shorten(failure) } as const]
      : []),
    ...found,
    ...warnings.map((text): Entry => ({ severity: 'warning', message: shorten(text) })),
  ];
  return entries.sort((a, b) => a.severity.localeCompare(b.severity));
}
