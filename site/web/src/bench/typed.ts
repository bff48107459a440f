// A slot is drawn anew on most changes. What the reader has typed into its forms must outlive that.
import { all } from "../dom";

type Field = HTMLInputElement | HTMLTextAreaElement;

/** Each slot's fields, also those that are gone for the moment. */
const typed = new WeakMap<Element, Map<string, Field>>();

function fields(slot: HTMLElement): [key: string, field: Field][] {
  return all<Field>(slot, "form :is(input, textarea)").map((field) => [
    JSON.stringify([field.form?.dataset, field.name]),
    field,
  ]);
}

/** Runs draw, and puts back what was typed. A field that comes with a new value shows that instead. */
export function keepingTyped(slot: HTMLElement, draw: () => void): void {
  const active = document.activeElement;
  const earlier = new Map([...(typed.get(slot) ?? []), ...fields(slot)]);
  draw();
  for (const [key, field] of fields(slot)) {
    const old = earlier.get(key);
    if (old?.defaultValue === field.defaultValue) field.replaceWith(old);
    if (old === active) (old.isConnected ? old : field).focus({ preventScroll: true });
  }
  if (earlier.size) typed.set(slot, earlier);
}
