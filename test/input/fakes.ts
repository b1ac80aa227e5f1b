export const rest = { x: 0, y: 0, buttons: 0 };

/** Dispatches an event with the given fields, and returns it. */
export function send(target, type, fields = {}) {
  const event = Object.assign(new Event(type, { cancelable: true }), fields);
  target.dispatchEvent(event);
  return event;
}

/** A window, its document and a maker of elements. Events do not bubble between them. */
export function fakePage() {
  const window = new EventTarget();
  const document = Object.assign(new EventTarget(), { defaultView: window });
  Object.assign(window, { document });
  const element = () => Object.assign(new EventTarget(), { ownerDocument: document, style: { touchAction: 'auto' } });
  return { window, document, element };
}
