const ID = 'announcer';

export function Announcer() {
  return <div id={ID} class="unseen" role="status" />;
}

/** Tells a screen reader of an outcome that the eye gets from the page changing. */
export function announce(text: string): void {
  // A new node is read out even if its words are those of the last.
  document.getElementById(ID)?.replaceChildren(text);
}
