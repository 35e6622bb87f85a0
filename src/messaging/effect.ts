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
  /** Enter in a text field where the browser itself submits nothing, which is how a chat box sends. `name` is the field's. */
  enter?: boolean;
  /** With `enter`, the button of the field's form or box, which a script may press for that key. */
  button?: Effect;
  /** The absolute address of the link that would be followed. */
  href?: string;
  /** From `data-uiap-risk`, on the control or around it. */
  declared?: 'confirm' | 'blocked';
  /** The nearest heading or legend above it. */
  heading?: string;
  /** The text right before it, outside a dialog. */
  prompt?: string;
  /** The start of the text of the row, item or card around it. */
  row?: string;
  /** The name and the start of the text of the dialog around it, or of what floats like one. */
  dialog?: string;
  form?: {
    /** Whether the control submits the form, rather than just sitting in it. */
    submits: boolean;
    method: 'get' | 'post' | 'dialog';
    /** The absolute address, where the form names one. */
    action?: string;
    /** It is a search landmark or has a search field. */
    search: boolean;
  };
  /** The fields of its form, or without one those in its row or dialog or just above it. */
  fields?: Field[];
  /** What a library would send for it, from `_method`, `data-method`, `hx-delete` and the like. PUT counts as `post`. */
  request?: { method: 'post' | 'delete'; address?: string };
  /** What the page would ask before going on, from `data-confirm` or a `confirm()` in its handler. */
  question?: string;
}

export interface Field {
  name: string;
  /** Its `autocomplete` token, else its type, such as `new-password` or `textarea`. An embedded page is a `frame`. */
  kind: string;
  filled: boolean;
}
