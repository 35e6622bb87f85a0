import '@material/web/all';
import { add, FRUITS, put, root, run } from './shared/app';

const options = FRUITS.map(
  (fruit) => `<md-select-option value="${fruit}"><div slot="headline">${fruit}</div></md-select-option>`,
);
const menu = add(`<md-outlined-text-field name="name" label="Name"></md-outlined-text-field>
  <md-outlined-select name="fruit" label="Fruit">${options.join('')}</md-outlined-select>
  <md-slider name="volume" aria-label="Volume"></md-slider>
  <label><md-checkbox name="agreed" aria-label="Agree"></md-checkbox> Agree</label>
  <label><md-radio name="large" aria-label="Large"></md-radio> Large</label>
  <md-filled-button id="actions">Actions</md-filled-button>
  <md-menu anchor="actions" positioning="popover"><md-menu-item><div slot="headline">Rename</div></md-menu-item></md-menu>`);
root.addEventListener('change', ({ target }) => put(target.name, target.checked ?? target.value));
root.querySelector('#actions').onclick = () => menu.show();
menu.firstElementChild.onclick = () => run('rename');
