import { append, CODE, clear, LONG_CODE, reads, type } from '../steps';

export default {
  'long code': [
    type('textbox: Source', LONG_CODE),
    append('textbox: Source', '\nend('),
    { code: `${LONG_CODE}\nend(` },
  ],
  code: [type('textbox: Source', CODE), reads('textbox: Source', CODE), { code: CODE }],
  clear: [clear('textbox: Source'), { code: '' }],
};
