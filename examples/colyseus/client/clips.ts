/** The clips of kinds that don't have one of their own name. */
const CLIPS: Record<string, string> = { 'laser-1': 'bullet-1', 'laser-2': 'bullet-2', arrow: 'bullet-enemy' };

export const clipOf = (kind: string): string => CLIPS[kind] ?? kind;
