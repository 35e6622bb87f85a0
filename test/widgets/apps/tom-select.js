import 'tom-select/dist/css/tom-select.css';
import TomSelect from 'tom-select';
import { add, FRUITS, optionsOf, put, searchCities } from './shared/app';

function select(name, settings) {
  const element = add(`<label for="${name}">${name}</label><select id="${name}"></select>`);
  new TomSelect(element, {
    labelField: 'label',
    searchField: 'label',
    onChange: (value) => put(name, value),
    ...settings,
  });
}
select('Fruit', { options: optionsOf(FRUITS), items: ['Apple'] });
select('Basket', { options: optionsOf(FRUITS), items: ['Apple'], maxItems: 5 });
select('City', { load: (query, give) => searchCities(query).then((found) => give(optionsOf(found))) });
