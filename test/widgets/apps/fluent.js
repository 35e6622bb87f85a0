import '@fluentui/web-components/web-components.js';
import { add, FRUITS, put, root, run } from './shared/app';

const options = FRUITS.map((fruit) => `<fluent-option value="${fruit}">${fruit}</fluent-option>`).join('');
add(`<style>fluent-checkbox, fluent-switch { min-width: 20px; min-height: 20px } fluent-listbox, fluent-menu-list { background: white }</style>
  <fluent-text-input id="name">Name</fluent-text-input>
  <fluent-dropdown id="fruit" aria-label="Fruit" placeholder="Fruit"><fluent-listbox>${options}</fluent-listbox></fluent-dropdown>
  <fluent-slider id="volume" aria-label="Volume" min="0" max="100" step="1" value="10"></fluent-slider>
  <label for="agreed">Agree</label> <fluent-checkbox id="agreed"></fluent-checkbox>
  <label for="alerts">Alerts</label> <fluent-switch id="alerts"></fluent-switch>
  <fluent-menu>
    <fluent-menu-button slot="trigger">Actions</fluent-menu-button>
    <fluent-menu-list><fluent-menu-item>Rename</fluent-menu-item></fluent-menu-list>
  </fluent-menu>
  <fluent-tree><fluent-tree-item>Documents<fluent-tree-item>Resume</fluent-tree-item></fluent-tree-item></fluent-tree>`);
for (const type of ['input', 'change'])
  root.addEventListener(type, ({ target }) => put(target.id, target.checked ?? target.value), true);
root.querySelector('fluent-menu-item').onclick = () => run('rename');
const folder = root.querySelector('fluent-tree-item');
new MutationObserver(() => put('open', folder.expanded)).observe(folder, { attributes: true });
