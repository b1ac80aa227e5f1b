/** What the build writes about the bestiary. */
export interface Catalogue {
  /** Each beast's definition as JSON. */
  readonly kinds: Readonly<Record<string, object>>;
  /** The bundled sprite sheets that are named after a kind. */
  readonly sheets: readonly string[];
}

export async function fetchCatalogue(): Promise<Catalogue> {
  const response = await fetch('/bestiary.json');
  if (!response.ok) throw new Error('The apps lack bestiary.json. Run "npm run build".');
  return (await response.json()) as Catalogue;
}
