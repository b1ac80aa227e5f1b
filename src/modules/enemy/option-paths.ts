import { isOptionGroup } from '../../core/world/index.ts';

/** The option at a path such as `['sight', 'range']`, if it is given. */
export function optionAt(options: unknown, path: readonly string[]): unknown {
  return path.reduce(
    (group, key) => (isOptionGroup(group) && Object.hasOwn(group, key) ? group[key] : undefined),
    options,
  );
}

/** A copy of `options` with a value at a path, or for undefined without one. What is no group on the way is kept, for its check to refuse. */
export function withOption<T>(options: T, [key, ...rest]: readonly string[], value: unknown): T {
  if (key === undefined) return value as T;
  if (!isOptionGroup(options ?? {})) return options;
  const inner = withOption(optionAt(options, [key]), rest, value);
  const copy: Record<string, unknown> = { ...options, [key]: inner };
  if (inner === undefined) delete copy[key];
  return copy as T;
}

/** A copy of `options` in which each shorthand's value has moved to the option that it stands for. */
export function expandShorthands<T extends object>(options: T, shorthands: Readonly<Record<string, string>> = {}): T {
  let expanded = { ...options };
  for (const short in shorthands) {
    const path = short.split('.');
    const value = optionAt(options, path);
    if (value === undefined) continue;
    expanded = withOption(withOption(expanded, path, undefined), shorthands[short]!.split('.'), value);
  }
  return expanded;
}
