/**
 * When the focused control goes away, as Stop does with its row, the focus moves to the section that held it.
 * The keyboard and a screen reader would otherwise start again at the top of the page.
 */
export function keepFocus(root: HTMLElement): void {
  let path: HTMLElement[] = [];
  root.addEventListener('focusin', (event) => {
    path = event.composedPath().filter((each) => each instanceof HTMLElement);
  });
  new MutationObserver(() => {
    if (path[0]?.isConnected !== false || document.activeElement !== document.body) return;
    const holder = path.find((each) => each.isConnected && each.matches('section, main'));
    holder?.setAttribute('tabindex', '-1');
    holder?.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}
