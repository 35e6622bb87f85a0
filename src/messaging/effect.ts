/**
 * What a page tells of the control that an action would set off, so that the runtime can judge the risk.
 * Enter in a field and `ui.submit` describe the form's button; a label describes its control.
 */
export interface Effect {
  /** `press` sets a control off, `change` gives it a new state or value, `type` edits text. */
  gesture: 'press' | 'change' | 'type' | 'upload' | 'drop';
  role: string;
  /** The accessible name. Empty where there is none. */
  name: string;
  /** Other words on the control: visible text, title, icon classes, id, `name` attribute. */
  hints: string[];
  /** For `change`, the option that would be chosen. For `drop`, the name of the drop zone. */
  option?: string;
  /** The language tag that applies to the control. */
  lang?: string;
  /** It only opens something: `aria-haspopup`, `aria-expanded`, `popovertarget`, `summary`. */
  opens?: boolean;
  /** Enter in a text field that no button stands for, which is how a chat box sends. `name` is the field's. */
  enter?: boolean;
  /** The absolute address of the link that would be followed. */
  href?: string;
  /** From `data-uiap-risk`, on the control or around it. */
  declared?: 'confirm' | 'blocked';
  /** The nearest heading or legend above it. */
  heading?: string;
  /** The start of the text of the row, item or card around it. */
  row?: string;
  /** The name and the start of the text of the dialog around it. */
  dialog?: string;
  form?: {
    /** Whether the control submits the form, rather than just sitting in it. */
    submits: boolean;
    method: 'get' | 'post' | 'dialog';
    /** The absolute address, where the form names one. */
    action?: string;
    /** It is a search landmark or has a search field. */
    search: boolean;
    /** `kind` is the field's `autocomplete` token, else its type, such as `new-password` or `textarea`. */
    fields: { name: string; kind: string; filled: boolean }[];
  };
}
