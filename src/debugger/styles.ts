/** In CSS pixels. */
export const PANEL_WIDTH = 316;
export const BAR_HEIGHT = 72;

/** They apply inside the debugger's shadow root alone, and the page's own don't reach in. */
export const STYLES: string = `
:host {
  all: initial; position: fixed; display: none; z-index: 2147483000; pointer-events: none; overflow: hidden;
  container-type: size; color-scheme: dark; color: #dde3f0; font: 12px/1.45 system-ui, sans-serif;
  font-variant-numeric: tabular-nums;
  --ground: #141824; --raised: #242b3d; --line: #323a52; --dim: #98a3bc;
  --accent: #6cb8ff; --good: #5fd4a0; --warn: #ffd24a; --bad: #ff7a7a;
}
* { box-sizing: border-box; scrollbar-width: thin; }
h2, h3, p, ul, dl, dd { margin: 0; padding: 0; }
ul { list-style: none; }
h2 { font-size: 15px; overflow-wrap: anywhere; }
h3 { margin: 14px 0 5px; color: var(--dim); font-size: 10.5px; letter-spacing: .06em; text-transform: uppercase; }
.dim { color: var(--dim); }
.row { display: flex; align-items: center; gap: 6px; }
.grow { flex: 1; min-width: 0; }
.cut { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
button, select {
  height: 24px; padding: 0 9px; border: 1px solid var(--line); border-radius: 5px; background: var(--raised);
  color: inherit; font: inherit; white-space: nowrap; cursor: pointer;
}
select { padding: 0 2px; }
button:hover, select:hover { border-color: var(--accent); }
button:disabled { opacity: .4; cursor: default; border-color: var(--line); }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
button.icon { display: grid; flex: none; place-items: center; width: 26px; padding: 0; }
button.main { border-color: var(--accent); background: var(--accent); color: #10131c; font-weight: 600; }
svg { width: 12px; height: 12px; fill: currentColor; }
input { accent-color: var(--accent); margin: 0; cursor: pointer; }

.stage { position: absolute; top: 0; left: 0; }
.stage.own { background: #10131c; pointer-events: auto; cursor: grab; touch-action: none; }
.card {
  position: absolute; border: 1px solid var(--line); border-radius: 8px; background: var(--ground);
  box-shadow: 0 4px 18px #0007; pointer-events: auto;
}
button.card { top: 8px; right: 8px; opacity: .8; }
.drop {
  position: absolute; inset: 12px; display: grid; place-items: center; border: 2px dashed var(--accent);
  border-radius: 12px; background: #10131ccc; font-size: 18px;
}
.notices {
  position: absolute; top: 8px; left: 8px; right: ${PANEL_WIDTH + 16}px; display: grid; gap: 6px; justify-items: start;
}
.notices .card { position: static; max-width: 560px; max-height: 160px; overflow: auto; padding: 5px 6px 5px 10px; overflow-wrap: anywhere; }
.notices .bad { border-color: var(--bad); }
.notices .warn { border-color: var(--warn); }

.panel {
  top: 8px; right: 8px; display: flex; flex-direction: column; width: min(${PANEL_WIDTH}px, 100% - 16px);
  max-height: calc(100% - ${BAR_HEIGHT + 24}px);
}
.tabs { gap: 2px; padding: 5px; }
.tabs button { padding: 0 7px; border-color: transparent; background: none; color: var(--dim); }
.tabs button:hover { color: inherit; }
.tabs [aria-selected=true] { background: var(--raised); color: #fff; font-weight: 600; }
.page { padding: 10px 12px 12px; overflow: auto; border-top: 1px solid var(--line); }
.page > h3:first-child { margin-top: 0; }
.badge { padding: 0 7px; border-radius: 9px; background: #6cb8ff26; color: var(--accent); font-weight: 600; white-space: nowrap; }
.badge.warn { background: #ffd24a26; color: var(--warn); }
.badge.good { background: #5fd4a026; color: var(--good); }
.list button { display: flex; gap: 8px; align-items: center; width: 100%; border-color: transparent; background: none; text-align: left; }
.list button:hover { background: var(--raised); }
.meter { flex: 1; height: 6px; overflow: hidden; border-radius: 3px; background: var(--raised); }
.meter i { display: block; height: 100%; background: var(--accent); }
.gauge { display: grid; grid-template-columns: 74px 1fr 56px; gap: 8px; align-items: center; margin-top: 3px; }
.gauge > :last-child { text-align: right; }
.sentences li { margin-top: 4px; padding-left: 8px; border-left: 2px solid var(--line); overflow-wrap: anywhere; }
.tree ul { margin-left: 7px; padding-left: 6px; border-left: 1px solid var(--line); }
.tree summary { display: block; }
.tree details:not([open]) > summary .cut::after { content: ' …'; }
.node { padding: 0 4px; border-radius: 4px; color: var(--dim); }
.node > i { flex: none; width: 7px; height: 7px; border-radius: 50%; background: var(--line); }
.node.running { background: #5fd4a01c; color: #fff; font-weight: 600; }
.node.running > i { background: var(--good); }
.node.success > i { background: var(--accent); }
.node.failure > i { background: var(--bad); }
.node small { font-size: 11px; font-weight: 400; white-space: nowrap; }
.yes { color: var(--good); }
.no { color: var(--bad); }
summary { cursor: pointer; }
dl { display: grid; grid-template-columns: auto 1fr; gap: 0 12px; margin: 2px 0 6px 14px; }
dt { color: var(--dim); }
dd { overflow-wrap: anywhere; text-align: right; }
.slider { display: grid; grid-template-columns: 100px 1fr 44px; gap: 6px; align-items: center; height: 22px; }
.keeping { display: grid; gap: 4px; margin-top: 8px; }
.slider input { width: 100%; }
.slider button { height: 18px; padding: 0; border-color: transparent; background: none; color: var(--warn); text-align: right; }
.slider button:disabled { border-color: transparent; opacity: 1; color: inherit; }
.layer { display: grid; grid-template-columns: auto 1fr; gap: 0 8px; align-items: center; margin-bottom: 6px; cursor: pointer; }
.layer .dim { grid-column: 2; }

.bar { right: 8px; bottom: 8px; left: 8px; height: ${BAR_HEIGHT}px; padding: 6px 8px; }
.track { position: relative; height: 28px; margin-top: 6px; border-radius: 4px; background: #0c0f17; }
.track canvas, .track input { position: absolute; inset: 0; width: 100%; height: 100%; }
.track input { appearance: none; background: none; cursor: ew-resize; }
.track input::-webkit-slider-thumb { appearance: none; width: 4px; height: 32px; border-radius: 2px; background: #fff; }
.track input::-moz-range-thumb { width: 4px; height: 32px; border: 0; border-radius: 2px; background: #fff; }
.key { display: inline-block; width: 7px; height: 7px; margin: 0 4px 0 8px; border-radius: 2px; }
:host([bar-on-top]) .bar { top: 8px; bottom: auto; }
:host([bar-on-top]) .panel { top: ${BAR_HEIGHT + 16}px; }
:host([panel-on-left]) .panel { right: auto; left: 8px; }
@container (width >= 760px) {
  :host([bar-on-top]) .notices { top: ${BAR_HEIGHT + 16}px; }
  :host([panel-on-left]) .notices { right: 8px; left: ${PANEL_WIDTH + 16}px; justify-items: end; }
}
@container (width < 760px) { .wide { display: none; } .notices { top: auto; right: 8px; bottom: ${BAR_HEIGHT + 16}px; z-index: 1; } }
@container (width < 480px) { .roomy { display: none; } .bar .row { gap: 3px; } }
`;
