import { choose, fails } from '../steps';

export default {
  'missing option': [fails(choose('combobox: Fruit', 'Kiwi'), { detail: { count: 6 } }), { Fruit: undefined }],
  select: [choose('combobox: Fruit', 'Grape'), { Fruit: 'Grape' }],
  tags: [choose('combobox: Basket', ['Cherry', 'Mango']), { Basket: ['Cherry', 'Mango'] }],
  'tag that is there': [choose('combobox: Basket', ['Cherry']), { Basket: ['Cherry'] }],
  remote: [choose('combobox: City', 'Lisbon'), { City: 'Lisbon' }],
};
