import { resolve, sep } from 'node:path';
import { type Fetch, resolveFile } from '../../formats/files.ts';
import { fileFetch } from '../../node/files.ts';

/** The URL of one of the user's files. It holds the whole path, so that `../` leads where it does on disk. */
export function fileUrl(path: string): string {
  return `/files/${resolve(path).split(sep).filter(Boolean).map(encodeURIComponent).join('/')}`;
}

/** Paths on disk, by the decoded path of the URL that a page will ask for. */
export type ListedFiles = Map<string, string>;

/**
 * Loads a level or scene and lists the files that it names. A page resolves a reference as a URL and the disk
 * forgives letter case and other people's absolute paths, so each reference is followed both ways at once.
 */
export async function listFiles<Loaded extends { readonly files: readonly string[] }>(
  path: string,
  load: (path: string, fetch: Fetch) => Promise<Loaded>,
): Promise<{ loaded: Loaded; files: ListedFiles }> {
  const urls = new Map([[path, new Set([fileUrl(path)])]]);
  const follow = (base: string, reference: string): string => {
    const found = fileFetch.resolve!(base, reference);
    const known = urls.get(found) ?? new Set();
    for (const baseUrl of [...(urls.get(base) ?? [])]) known.add(resolveFile(baseUrl, reference));
    urls.set(found, known);
    return found;
  };
  const loaded = await load(
    path,
    Object.assign((file: string) => fileFetch(file), { resolve: follow }),
  );
  const entries = loaded.files.flatMap((file) =>
    [...(urls.get(file) ?? [])]
      .filter((url) => url.startsWith('/'))
      .map((url) => [decodeURIComponent(url), file] as const),
  );
  return { loaded, files: new Map(entries) };
}
