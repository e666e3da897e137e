// Pop-up forms: the bot's modals, and the options of a slash command.

import { el, toast } from "./dom.js";
import { act, state } from "./live.js";
import { markdown } from "./markdown.js";

const [TEXT_INPUT, TEXT, CHECKBOX_GROUP, CHECKBOX, PARAGRAPH] = [4, 10, 22, 23, 2];
const [BOOLEAN, ATTACHMENT] = [5, 11];
const LARGEST_FILE = 10 * 1024 * 1024;
const MENU_LISTS = { 5: ["users"], 6: ["roles"], 7: ["users", "roles"], 8: ["channels"] };
const OPTION_LISTS = { 6: ["users"], 7: ["channels"], 8: ["roles"], 9: ["users", "roles"] };

const listed = (lists) =>
  lists?.flatMap((list) => Object.entries(state[list]).map(([value, label]) => ({ value, label })));

export const choicesOf = (menu) => menu.options ?? listed(MENU_LISTS[menu.type]) ?? [];

export function showOutcome({ error, modal }) {
  if (error) toast(error);
  if (!modal) return;
  const fields = modal.components.flatMap((row) => row.components ?? [row]).map(modalField);
  showForm(modal.title, fields, (values) => act({ do: "submit", values }));
}

export function showCommand(command, channel, typed) {
  const target = { channel, command: command.name };
  const fields = command.options.map((option) => optionField(option, target, typed[option.name]));
  showForm(`/${command.name}`, fields, (values) => {
    const given = Object.entries(values).filter(([, value]) => value !== "");
    return act({ do: "slash", ...target, values: Object.fromEntries(given) });
  });
}

// A field is {name, node, read}. A refusal leaves the form open, with all that was typed.
function showForm(title, fields, send) {
  const problem = el("p.problem", { role: "alert" });
  const submit = el("button.button.primary", {}, "Submit");
  const cancel = el("button.button.secondary", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const nodes = el("div.inputs", {}, fields.map((field) => field.node));
  const form = el("form", {}, el("h2", {}, title), nodes, problem, el("div.row", {}, cancel, submit));
  const dialog = el("dialog", { onclose: () => dialog.remove() }, form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    const values = {};
    for (const { name, read } of fields) if (name) values[name] = await read();
    const outcome = await send(values);
    submit.disabled = false;
    if (outcome.error) return void (problem.textContent = outcome.error);
    dialog.close();
    showOutcome(outcome);
  };
  document.body.append(dialog);
  dialog.showModal();
}

function labelled(label, about, input, ...more) {
  const caption = el("b", {}, label, input.required && el("span.problem", {}, " *"));
  return el("label", {}, caption, about && el("small", {}, about), input, more);
}

function dropdown(choices, properties) {
  const options = choices.map(({ value, label, default: selected }) => el("option", { value, selected }, label));
  return el("select", properties, !properties.multiple && el("option", { value: "" }), options);
}

function modalField(row) {
  if (row.type === TEXT) return { node: el("div", {}, markdown(row.content)) };
  const spec = row.component ?? row;
  const required = spec.required ?? true;
  let input, read;
  if (spec.type === TEXT_INPUT) {
    const { value = "", placeholder = "", min_length: minLength = 0, max_length: maxLength = 4000 } = spec;
    input = el(spec.style === PARAGRAPH ? "textarea" : "input", { value, placeholder, required, maxLength, minLength });
    read = () => input.value;
  } else if (spec.type === CHECKBOX) {
    input = el("input", { type: "checkbox", checked: spec.default });
    read = () => input.checked;
  } else {
    input = dropdown(choicesOf(spec), { required, multiple: spec.max_values > 1 || spec.type === CHECKBOX_GROUP });
    read = () => [...input.selectedOptions].map((option) => option.value).filter(Boolean);
  }
  return { name: spec.custom_id, node: labelled(row.label, row.description, input), read };
}

function optionField(option, target, typed = "") {
  const { name, required } = option;
  const named = option.type === BOOLEAN ? [{ name: "True" }, { name: "False" }] : option.choices;
  const choices = named?.length
    ? named.map((each) => ({ label: each.name, value: each.name }))
    : listed(OPTION_LISTS[option.type]);
  const input = choices ? dropdown(choices, { required }) : el("input", { required, autocomplete: "off" });
  const suggestions = el("datalist", { id: `suggest-${name}` });
  const node = labelled(name, option.description, input, suggestions);
  if (option.type === ATTACHMENT) {
    input.type = "file";
    input.onchange = () => input.setCustomValidity(input.files[0]?.size > LARGEST_FILE ? "The limit is 10 MB." : "");
    return { name, node, read: () => (input.files.length ? packed(input.files[0]) : "") };
  }
  input.value = choices?.find((each) => each.label.toLowerCase() === typed.toLowerCase())?.value ?? typed;
  if (option.autocomplete) {
    input.setAttribute("list", suggestions.id);
    input.onfocus = input.oninput = async () => {
      const outcome = await act({ do: "suggest", ...target, focused: name, values: { [name]: input.value } });
      suggestions.replaceChildren(...(outcome.choices ?? []).map((each) => el("option", { value: each.value }, each.name)));
    };
  }
  return { name, node, read: () => input.value };
}

function packed(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ filename: file.name, base64: reader.result.split(",")[1] ?? "" });
    reader.readAsDataURL(file);
  });
}
