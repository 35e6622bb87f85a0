import { append, CODE, clear, fails, LONG_CODE, reads, type } from '../steps';

export default {
  read: [reads('textbox: Source', 'let old;\nold = 1;'), {}],
  code: [type('textbox: Source', CODE), { Source: CODE }],
  'long code': [
    type('textbox: Source', LONG_CODE),
    append('textbox: Source', ' // end'),
    reads('textbox: Source', `${LONG_CODE} // end`),
    { Source: `${LONG_CODE} // end` },
  ],
  'open bracket': [type('textbox: Source', 'f('), { Source: 'f(' }],
  clear: [clear('textbox: Source'), { Source: '' }],
  'code through a textarea': [type('textbox: Classic', LONG_CODE), type('textbox: Classic', CODE), { Classic: CODE }],
  'read-only': [fails(type('textbox: Locked', 'new')), { Locked: undefined }],
};
