// The two panes, and when to redraw them.

import { setUpComposer } from "./composer.js";
import { el } from "./dom.js";
import { showGuide } from "./guide.js";
import { connect, state } from "./live.js";
import { showMessages } from "./messages.js";
import { showNotification } from "./notification.js";

const $ = (selector) => document.querySelector(selector);
const channelMenu = $("#channel-menu");
const personMenu = $("#person");
const panes = { channel: () => channelMenu.value, dm: () => state.me?.dm };
const notice = $("#status").textContent;
let pressed = false;
const lastIds = {};

function draw() {
  if (pressed || !state.me) return;
  $("#guild").textContent = state.me.guild;
  Object.assign($("#guide"), { hidden: !state.guide, textContent: state.guide?.title });
  if (!personMenu.length) showPeople(state.people);
  if (channelMenu.channels !== state.channels) {
    const chosen = channelMenu.value || location.hash.slice(1);
    channelMenu.channels = state.channels;
    const option = ([value, name]) => el("option", { value, selected: value === chosen }, `# ${name}`);
    channelMenu.replaceChildren(...Object.entries(state.channels).map(option));
  }
  for (const [pane, channel] of Object.entries(panes)) {
    const list = $(`#${pane} .messages`);
    const newest = BigInt(list.lastChild?.message.id ?? 0);
    showMessages(list, state[`messages:${channel()}`] ?? []);
    const unread = BigInt(list.lastChild?.message.id ?? 0) > newest;
    if (unread && document.body.dataset.pane !== pane) $(`#tabs [data-pane=${pane}]`).classList.add("unread");
  }
  if (isNew("notification")) showNotification(state.notification);
  if (isNew("answer")) scrollToMessage(state.answer);
}

function showPeople({ names, chosen }) {
  const option = (name, value) => el("option", { value, selected: value === chosen }, `As ${name}`);
  personMenu.replaceChildren(...names.map(option));
  personMenu.hidden = names.length < 2;
}

// What was already there when the page loaded is not new.
function isNew(key) {
  const before = lastIds[key];
  lastIds[key] = state[key]?.id ?? null;
  return before !== undefined && lastIds[key] && lastIds[key] !== before;
}

function scrollToMessage({ channel, id }) {
  const pane = openChannel(channel);
  const node = [...$(`#${pane} .messages`).children].find((each) => each.message.id === id);
  if (node?.nextSibling) node.scrollIntoView({ block: "nearest" });
  // In a reversed column, 0 is the bottom.
  else $(`#${pane} .scroll`).scrollTop = 0;
}

function openChannel(id) {
  const pane = id === state.me.dm ? "dm" : "channel";
  if (id in state.channels) channelMenu.value = id;
  showPane(pane);
  draw();
  return pane;
}

function showPane(pane) {
  document.body.dataset.pane = pane;
  $(`#tabs [data-pane=${pane}]`).classList.remove("unread");
}

// A button that moves or is replaced between press and release gets no click, so delay redrawing.
let release;
addEventListener("pointerdown", (event) => {
  clearTimeout(release);
  pressed = event.button === 0 && Boolean(event.target.closest("article button:enabled, article a"));
  draw();
});
for (const [type, delay] of Object.entries({ click: 0, pointerup: 150, pointercancel: 0, blur: 0 })) {
  addEventListener(type, () => {
    clearTimeout(release);
    release = setTimeout(() => {
      pressed = false;
      draw();
    }, delay);
  });
}

// Links to a channel of Discord's lead to ours.
addEventListener("click", (event) => {
  const id = event.target.closest("a")?.href.match(/^https:\/\/discord\.com\/channels\/[^/]+\/(\d+)/)?.[1];
  if (!id) return;
  event.preventDefault();
  openChannel(id);
});

channelMenu.onchange = draw;
// The page is loaded again, so that nothing of one person's is left for the other.
personMenu.onchange = () => location.replace(`?person=${personMenu.value}#${channelMenu.value}`);
$("#guide").onclick = () => showGuide(state.guide);
for (const [pane, channel] of Object.entries(panes)) {
  setUpComposer($(`#${pane} .composer`), channel);
  $(`#tabs [data-pane=${pane}]`).onclick = () => showPane(pane);
}
connect(draw, (online) => {
  $("#status").textContent = online ? notice : "The demo has stopped. Start it again with: tripledraw demo";
  $("#banner").classList.toggle("offline", !online);
});
