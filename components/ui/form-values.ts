type Values = Record<string, unknown>;

/**
 * A form's fields as an object. "a.b" nests, "a[]" collects a list, a lone checkbox is a boolean, and a blank field is
 * left out, so that it reads as absent to an optional schema.
 */
export function readForm(form: HTMLFormElement, submitter: HTMLElement | null): Values {
  const values: Values = {};
  const data = new FormData(form, submitter);
  for (const [name, value] of data) {
    if (name.endsWith("[]")) assign(values, name.slice(0, -2), data.getAll(name));
    else if (value !== "") assign(values, name, value);
  }
  for (const box of form.querySelectorAll<HTMLInputElement>("input[type=checkbox][name]:enabled")) {
    if (box.name.endsWith("[]")) assign(values, box.name.slice(0, -2), data.getAll(box.name));
    else assign(values, box.name, box.checked);
  }
  return values;
}

function assign(values: Values, name: string, value: unknown): void {
  const [head = name, ...rest] = name.split(".");
  if (rest.length === 0) {
    values[head] = value;
    return;
  }
  values[head] ??= {};
  assign(values[head] as Values, rest.join("."), value);
}
