import { type LoadLevelOptions, levelFromTiled, type Scene, sceneOfLevel } from 'foecraft/formats';

/** The `code` of the key that switches between playing and editing. */
export const SWITCH_KEY = 'F2';

/** The address at which the editor opens the playground, in a frame over itself. */
export const PLAY_URL = '/?from=editor';

/** A level as the editor has it, saved or not. It can be posted to a frame or a worker. */
export interface Handover {
  /** A Tiled JSON map for `levelFromTiled`. To play from a place, its player has been put there. */
  map: unknown;
  /** Where the map's tilesets are looked for from. */
  url: string;
  options: Omit<LoadLevelOptions, 'fetch'>;
  /** The settings and own entities of the scene that the level was opened through, if any. */
  scene?: Pick<Scene, 'seed' | 'tickRate' | 'gravity' | 'levelOfDetail' | 'kinds' | 'entities'>;
}

type Message = { type: 'ready' } | { type: 'edit' } | { type: 'play'; handover: Handover };

function post(to: Window, message: Message): void {
  to.postMessage(message, location.origin);
}

function listen(from: () => Window | null, receive: (message: Message) => void): () => void {
  const listener = (event: MessageEvent<Message>): void => {
    if (event.source === from() && event.origin === location.origin) receive(event.data);
  };
  addEventListener('message', listener);
  return () => removeEventListener('message', listener);
}

/** Whether the editor opened this page, and waits behind it. */
export function openedByEditor(): boolean {
  return parent !== window && new URLSearchParams(location.search).get('from') === 'editor';
}

export async function sceneOfHandover({ map, url, options, scene }: Handover): Promise<Scene> {
  return { ...sceneOfLevel(await levelFromTiled(map, url, options)), ...scene };
}

/** In the playground: the editor's level, if the editor opened this page. */
export async function receiveHandover(): Promise<Handover | undefined> {
  if (!openedByEditor()) return undefined;
  return new Promise((received) => {
    const stop = listen(
      () => parent,
      (message) => {
        if (message.type !== 'play') return;
        stop();
        received(message.handover);
      },
    );
    post(parent, { type: 'ready' });
  });
}

/** In the playground: goes back to the editor, or opens it on the session's level or on a `bundled` one under /scenes/. */
export function switchToEditor(bundled?: string): void {
  if (openedByEditor()) post(parent, { type: 'edit' });
  else location.assign(bundled ? `/editor/?${new URLSearchParams({ level: bundled })}` : '/editor/');
}

/** In the editor: gives a level to the playground in `frame` whenever it asks. Returns a function that stops. */
export function offerHandover(frame: HTMLIFrameElement, handover: Handover, onReturn: () => void): () => void {
  return listen(
    () => frame.contentWindow,
    (message) => {
      if (message.type === 'ready') post(frame.contentWindow!, { type: 'play', handover });
      else if (message.type === 'edit') onReturn();
    },
  );
}
