import type { PlayerInput } from 'foecraft';
import type { Peer } from './peer.ts';
import { createLink, type LinkOptions } from './pretend.ts';

/** Plays each peer's inputs over a bad network, a frame at a time, until both have confirmed the last tick. */
export function playMatch(peers: readonly Peer[], inputs: readonly PlayerInput[][], network: LinkOptions) {
  const links = peers.map((_, seat) => createLink({ ...network, seed: 2 * network.seed + seat }));
  let waits = 0;
  while (peers.some((peer, seat) => peer.confirmed < inputs[seat]!.length)) {
    for (const [seat, peer] of peers.entries()) {
      const input = inputs[seat]![peer.world.tick];
      if (input && !peer.advance(input)) waits++;
      for (const packet of links[seat]!(peer.packet())) peers[1 - seat]!.receive(packet);
    }
  }
  return { waits };
}
