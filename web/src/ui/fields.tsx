// Form controls, each with its label.

import { useId } from "preact/hooks";
import { Icon } from "./Icon";

interface FieldProps<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

interface ChoiceProps<T> extends FieldProps<T> {
  options: readonly T[];
  name: (option: T) => string;
}

export function Segments<T>({ label, value, options, name, onChange }: ChoiceProps<T>) {
  const group = useId();
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="segments">
        {options.map((option, index) => (
          <label key={index}>
            <input type="radio" name={group} checked={option === value} onChange={() => onChange(option)} />
            <span>{name(option)}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** Segments whose label only a screen reader gives. */
export function Tabs<Key extends string>({ names, ...rest }: FieldProps<Key> & { names: Record<Key, string> }) {
  return (
    <div class="bare-legend">
      <Segments {...named(names)} {...rest} />
    </div>
  );
}

export function Select<T>({ label, value, options, name, onChange }: ChoiceProps<T>) {
  const id = useId();
  const chosen = options.indexOf(value);
  const change = (select: HTMLSelectElement) => {
    const option = options[select.selectedIndex] as T;
    // The change may be refused.
    select.selectedIndex = chosen;
    onChange(option);
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={chosen} onChange={(event) => change(event.currentTarget)}>
        {options.map((option, index) => (
          <option key={index} value={index}>
            {name(option)}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Switch({ label, value, onChange }: FieldProps<boolean>) {
  return (
    <label class="switch">
      <input
        type="checkbox"
        role="switch"
        checked={value}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

export function TextField({ label, value, onChange }: FieldProps<string>) {
  return (
    <label class="field">
      {label}
      <input type="text" value={value} onInput={(event) => onChange(event.currentTarget.value)} />
    </label>
  );
}

/** Hands over the file that is picked. The same one may be picked again once it is mended. */
export function FileInput({ onFile }: { onFile: (file: File) => void }) {
  const pick = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    input.value = "";
    if (file) onFile(file);
  };
  return <input type="file" onChange={(event) => pick(event.currentTarget)} />;
}

export function FileButton({ label, onFile }: { label: string; onFile: (file: File) => void }) {
  return (
    <label class="button picks-file">
      <FileInput onFile={onFile} />
      <Icon name="open" />
      {label}
    </label>
  );
}

/** The keys of a table of names, in its order. */
export function keysOf<Key extends string>(names: Record<Key, unknown>): Key[] {
  return Object.keys(names) as Key[];
}

/** A choice among all of such a table. */
export function named<Key extends string>(names: Record<Key, string>): Pick<ChoiceProps<Key>, "options" | "name"> {
  return { options: keysOf(names), name: (key) => names[key] };
}
