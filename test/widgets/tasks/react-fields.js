import { choose, fails, set, type } from '../steps';

export default {
  tags: [choose('combobox: Basket', ['Cherry', 'Grape']), { basket: ['Cherry', 'Grape'] }],
  'missing option': [fails(choose('combobox: City', 'Atlantis'), { code: 'target_not_found' }), { city: undefined }],
  'async select': [choose('combobox: City', 'Berlin'), { city: 'Berlin' }],
  phone: [type('textbox: Phone', '4155550123'), { phone: '4155550123' }],
  amount: [type('textbox: Price', '12345.6'), { price: 12345.6 }],
  date: [set('textbox: Due', '2032-06-07'), { due: '2032-06-07' }],
};
