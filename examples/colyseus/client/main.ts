import { combineInputs, createGamepadInput, createKeyboardInput } from 'foecraft/input';
import { Button } from '../../../apps/playground/games/shooter/ships.ts';
import { Glide } from './glide.ts';
import { isRefusal, joinRoom } from './join.ts';
import { TICK_RATE, View } from './view.ts';

const status = document.querySelector('[role=status]')!;

const link = (href: string, textContent: string): HTMLElement =>
  Object.assign(document.createElement('a'), { href, textContent });

async function play(): Promise<void> {
  const view = await View.create(document.querySelector('main')!);
  const room = await joinRoom();
  const glide = new Glide();
  room.onStateChange(({ tick, bodies }) => glide.add(tick, bodies));

  const devices = combineInputs(createKeyboardInput(), createGamepadInput());
  let sent = '';
  const sending = setInterval(() => {
    const { x, y, buttons } = devices.sample();
    const input = { x, y, buttons: buttons ? Button.Fire : 0 };
    // The server holds the last input, so only changes are sent.
    if (JSON.stringify(input) !== sent) room.send('input', input);
    sent = JSON.stringify(input);
  }, 1000 / TICK_RATE);

  room.onLeave((code) => {
    clearInterval(sending);
    status.replaceChildren(
      `The room has closed, or the connection was cut (code ${code}). Reload to go back, or `,
      link('./', 'join another room'),
      '.',
    );
  });

  await new Promise((first) => room.onStateChange.once(first));
  const seat = room.state.seats.indexOf(room.sessionId);
  status.replaceChildren(
    `You are player ${seat + 1} in room ${room.roomId}. WASD or the arrows fly, and Space fires. Invite a friend: `,
    link(location.href, location.href),
  );

  let last = performance.now();
  requestAnimationFrame(function frame(now) {
    const poses = glide.advance((Math.max(0, now - last) / 1000) * TICK_RATE);
    last = now;
    view.draw(room.state, poses, glide.tick, seat);
    requestAnimationFrame(frame);
  });
}

play().catch((error: Error) => {
  if (isRefusal(error)) status.replaceChildren('That room is full or has closed. ', link('./', 'Join another room'));
  else status.textContent = `Couldn't start: ${error.message || 'the server did not answer'}. Reload to try again.`;
});
