import { append, CODE, type } from '../steps';

export default {
  code: [type('textbox: Source', CODE), { code: CODE }],
  'open bracket': [type('textbox: Source', 'a'), append('textbox: Source', ' = f('), { code: 'a = f(' }],
};
