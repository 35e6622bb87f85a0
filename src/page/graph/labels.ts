// The platform's `labels` walks the whole tree once for each control, which is quadratic on a large table.

let indexes = new WeakMap<Node, Map<Element, HTMLLabelElement[]>>();

export function forgetLabels(): void {
  indexes = new WeakMap();
}

export function labelsOf(control: Element): HTMLLabelElement[] {
  const root = control.getRootNode() as ParentNode;
  let index = indexes.get(root);
  if (!index) {
    index = new Map();
    for (const label of root.querySelectorAll('label')) {
      const labelled = label.control;
      if (labelled) index.set(labelled, [...(index.get(labelled) ?? []), label]);
    }
    indexes.set(root, index);
  }
  return index.get(control) ?? [];
}

/** Makes the name computation use the index. Only the content script's own view of the DOM changes. */
export function indexLabels(): void {
  for (const { prototype } of [HTMLButtonElement, HTMLInputElement, HTMLSelectElement, HTMLTextAreaElement]) {
    Object.defineProperty(prototype, 'labels', {
      configurable: true,
      get(this: Element) {
        return labelsOf(this);
      },
    });
  }
}
