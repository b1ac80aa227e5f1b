import { Client, ErrorCode, type Room } from 'colyseus.js';
import type { ShooterState } from '../server/shooter-state.ts';

/** Where a tab keeps the token to its seat while it reloads. */
const TOKEN_KEY = 'foecraft-seat';

/** Whether the server answered that there is no such room or seat. Other errors may pass. */
export function isRefusal(error: unknown): boolean {
  const { code } = error as { code?: number };
  return code === ErrorCode.MATCHMAKE_INVALID_ROOM_ID || code === ErrorCode.MATCHMAKE_EXPIRED;
}

async function enter(client: Client, roomId: string | null): Promise<Room<ShooterState>> {
  if (!roomId) return client.joinOrCreate('shooter');
  const token = sessionStorage.getItem(TOKEN_KEY);
  try {
    if (token?.startsWith(`${roomId}:`)) return await client.reconnect(token);
  } catch (error) {
    if (!isRefusal(error)) throw error;
  }
  return client.joinById(encodeURIComponent(roomId));
}

/**
 * Joins the room that the page's address names, in this tab's old seat if it is still kept, or else any room. The
 * address then names that room, so it is a link to share and a reload comes back.
 */
export async function joinRoom(): Promise<Room<ShooterState>> {
  const room = await enter(new Client(location.origin), new URLSearchParams(location.search).get('room'));
  history.replaceState(null, '', `?${new URLSearchParams({ room: room.roomId })}`);
  // A duplicated tab gets a copy of the storage, and would take this one's seat if the token were always there.
  sessionStorage.removeItem(TOKEN_KEY);
  addEventListener('pagehide', () => sessionStorage.setItem(TOKEN_KEY, room.reconnectionToken));
  return room;
}
