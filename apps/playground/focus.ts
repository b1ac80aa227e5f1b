/** Takes the focus from the page's own control that has it. The debugger looks after its own. */
function releaseFocus(): void {
  const active = document.activeElement;
  if (active instanceof HTMLElement && active.matches('a, button, input, textarea')) active.blur();
}

/**
 * A focused control takes Space, Enter or the arrows from the game. So it loses the focus after a click, when it
 * starts a game, on Escape and when the player begins to move. Until then Tab and Enter work the page as usual.
 */
export function shareKeyboard(): void {
  addEventListener('click', ({ detail, target }) => {
    if (detail > 0 || (target as Element).closest?.('[data-starts-game]')) releaseFocus();
  });
  addEventListener('keydown', ({ code, target }) => {
    const slides = (target as Element).matches?.('input[type=range]');
    if (/^(Key[WASDR]|Escape)$/.test(code) || (code.startsWith('Arrow') && !slides)) releaseFocus();
  });
}
