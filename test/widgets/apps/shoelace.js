import '@shoelace-style/shoelace/dist/themes/light.css';
import '@shoelace-style/shoelace';
import { add, FRUITS, put, root, run } from './shared/app';

const options = FRUITS.map((fruit) => `<sl-option value="${fruit}">${fruit}</sl-option>`).join('');
add(`<sl-input name="name" label="Name"></sl-input>
  <sl-select name="fruit" label="Fruit">${options}</sl-select>
  <sl-select name="basket" label="Basket" multiple value="Apple">${options}</sl-select>
  <sl-range name="volume" label="Volume"></sl-range>
  <sl-switch name="alerts">Alerts</sl-switch>
  <sl-radio-group name="size" label="Size"><sl-radio value="s">Small</sl-radio><sl-radio value="l">Large</sl-radio></sl-radio-group>
  <sl-dropdown><sl-button slot="trigger">Actions</sl-button><sl-menu><sl-menu-item value="rename">Rename</sl-menu-item></sl-menu></sl-dropdown>
  <sl-tree><sl-tree-item>Documents<sl-tree-item>Resume</sl-tree-item></sl-tree-item></sl-tree>`);
root.addEventListener('sl-change', ({ target }) => put(target.name, target.checked ?? target.value));
root.addEventListener('sl-select', ({ detail }) => run(detail.item.value));
root.addEventListener('sl-selection-change', ({ detail }) => put('file', detail.selection[0].textContent));
