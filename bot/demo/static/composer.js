// The box at the foot of a pane: chat, and slash commands.

import { showCommand, showOutcome } from "./dialogs.js";
import { el, toast } from "./dom.js";
import { act, state } from "./live.js";

export function setUpComposer(form, currentChannel) {
  const input = form.querySelector("input");
  const list = form.querySelector(".commands");
  const commands = () => state[`commands:${currentChannel()}`] ?? [];
  const typed = () => input.value.trim().slice(1).replace(/\s+/g, " ");
  const matching = () => commands().filter((each) => each.name.includes(typed().toLowerCase()));
  const clear = () => {
    input.value = "";
    list.replaceChildren();
  };

  async function run(command, values, withForm) {
    const channel = currentChannel();
    const hasOptions = command.options?.length;
    clear();
    if (withForm && hasOptions) return showCommand(command, channel, values);
    const outcome = await act({ do: "slash", channel, command: command.name, values });
    showOutcome(outcome);
    if (outcome.error && hasOptions) showCommand(command, channel, values);
  }

  input.oninput = () => {
    const entry = (command) =>
      el(
        "button",
        { type: "button", onclick: () => run(command, {}, true) },
        el("b", {}, `/${command.name}`),
        el("small", {}, command.about),
      );
    list.replaceChildren(...(input.value.startsWith("/") ? matching().map(entry) : []));
  };
  form.onkeydown = (event) => {
    if (event.key === "Escape") list.replaceChildren();
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [...list.children, input];
    stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (!text.startsWith("/")) {
      if (text) act({ do: "say", channel: currentChannel(), text }).then(showOutcome);
      return clear();
    }
    const named = commands().find((each) => `${typed().toLowerCase()} `.startsWith(`${each.name} `));
    if (named) {
      const values = readOptions(named, typed().slice(named.name.length));
      run(named, values, named.options?.some((each) => each.required && !values[each.name]));
    } else if (matching().length === 1) run(matching()[0], {}, true);
    else if (matching().length) list.firstChild?.focus();
    else toast(commands().length ? `There is no command ${text} here.` : "Commands work in the channel.");
  };
}

// Reads "name:value name:value". Text before the first name belongs to the first option.
function readOptions(command, text) {
  const names = (command.options ?? []).map((option) => option.name);
  if (!names.length) return {};
  const parts = [names[0], ...text.split(new RegExp(` (${names.join("|")}):`, "i"))];
  const values = {};
  for (let at = 0; at < parts.length; at += 2) {
    if (parts[at + 1].trim()) values[parts[at].toLowerCase()] = parts[at + 1].trim();
  }
  return values;
}
