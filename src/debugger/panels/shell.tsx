import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { Inspector } from './inspector.tsx';
import { Layers } from './layers.tsx';
import { Notices } from './notices.tsx';
import { IconButton, type PanelProps } from './parts.tsx';
import { Timing } from './timing.tsx';
import { Transport } from './transport.tsx';
import { Tuner } from './tuner.tsx';

const PAGES = { Inspect: Inspector, Tune: Tuner, Overlays: Layers, Time: Timing };
type Tab = keyof typeof PAGES;

/** The button of a closed debugger. It also says when a replay, and not the player, is in charge. */
function Opener({ session }: PanelProps): JSX.Element {
  void session.pulse.value;
  const timeline = session.game?.timeline;
  const ended = timeline?.world.tick === timeline?.lastTick;
  return (
    <button type="button" class="card" onClick={() => session.setOpen(true)}>
      {timeline?.replaying ? `Debug (replay${ended ? ' ended' : ''})` : 'Debug'}
    </button>
  );
}

/** Everything but the overlay. */
export function Shell({ session }: PanelProps): JSX.Element {
  const tab = useSignal<Tab>('Inspect');
  const folded = useSignal(false);
  if (!session.open.value) return <Opener session={session} />;
  const Page = PAGES[tab.value];
  const choose = (name: Tab): void => {
    tab.value = name;
    folded.value = false;
  };
  const fold = (): void => {
    folded.value = !folded.value;
  };
  return (
    <>
      <Notices session={session} />
      <section class="card panel" aria-label="Debugger">
        <div class="row tabs">
          <div class="grow" role="tablist">
            {(Object.keys(PAGES) as Tab[]).map((name) => (
              <button
                key={name}
                type="button"
                role="tab"
                aria-selected={name === tab.value && !folded.value}
                onClick={() => choose(name)}
              >
                {name}
              </button>
            ))}
          </div>
          <IconButton icon={folded.value ? 'down' : 'up'} label={folded.value ? 'Unfold' : 'Fold'} onClick={fold} />
          <IconButton icon="close" label="Close the debugger" onClick={() => session.setOpen(false)} />
        </div>
        {!folded.value && (
          <div class="page" role="tabpanel">
            <Page session={session} />
          </div>
        )}
      </section>
      <Transport session={session} />
      {session.dragging.value && <div class="drop">Drop a replay to open it</div>}
    </>
  );
}
