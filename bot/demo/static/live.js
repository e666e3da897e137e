// The connection to the stand-in: its latest state, and a way to act.

export const state = {};

const waiting = new Map();
const unsent = [];
let socket;
let lastRequestId = 0;

export function connect(onState, onOnline) {
  socket = new WebSocket(`ws://${location.host}/live${location.search}`);
  socket.onopen = () => {
    onOnline(true);
    for (const frame of unsent.splice(0)) socket.send(frame);
  };
  socket.onmessage = (event) => {
    const frame = JSON.parse(event.data);
    if (frame.state) {
      Object.assign(state, frame.state);
      onState();
    } else {
      waiting.get(frame.request_id)?.(frame);
      waiting.delete(frame.request_id);
    }
  };
  socket.onclose = () => {
    onOnline(false);
    for (const settle of waiting.values()) settle({});
    waiting.clear();
    setTimeout(connect, 1000, onState, onOnline);
  };
}

// Actions go out in order, without waiting for one another. Resolves to {error, modal, choices}.
export function act(action) {
  const id = ++lastRequestId;
  const frame = JSON.stringify({ ...action, request_id: id });
  if (socket.readyState === WebSocket.OPEN) socket.send(frame);
  else unsent.push(frame);
  return new Promise((settle) => waiting.set(id, settle));
}
