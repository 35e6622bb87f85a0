import * as A from 'antd';
import { FRUITS, ITEMS, optionsOf, put, run } from './shared/app';
import { mount, useCities } from './shared/react';

const on = (key) => (value) => put(key, value);
const files = [
  { key: 'docs', title: 'Documents', children: [{ key: 'cv', title: 'Resume' }] },
  { key: 'pics', title: 'Pictures' },
];
const menu = [
  { key: 'rename', label: 'Rename' },
  { key: 'more', label: 'Move to', children: [{ key: 'inbox', label: 'Inbox' }] },
];
const Select = ({ name, ...more }) => (
  <A.Select aria-label={name} style={{ width: 300 }} onChange={on(name)} {...more} />
);

mount(() => {
  const [cities, search] = useCities();
  return (
    <A.Flex vertical gap={8} align="start">
      <Select name="Fruit" options={optionsOf(FRUITS)} />
      <Select name="Basket" mode="multiple" defaultValue={['Apple']} options={optionsOf(FRUITS)} />
      <Select name="Item" options={optionsOf(ITEMS.slice(0, 120))} />
      <Select name="City" showSearch={{ filterOption: false, onSearch: search }} options={optionsOf(cities)} />
      <A.DatePicker aria-label="Due" onChange={(_, day) => put('due', day)} />
      <A.InputNumber aria-label="Amount" max={50} onChange={on('amount')} />
      <A.Slider ariaLabelForHandle="Volume" style={{ width: 300 }} onChangeComplete={on('volume')} />
      <A.Checkbox onChange={({ target }) => put('agreed', target.checked)}>Agree</A.Checkbox>
      <A.Radio.Group
        optionType="button"
        options={['Small', 'Large']}
        onChange={({ target }) => put('size', target.value)}
      />
      <A.Dropdown trigger={['click']} menu={{ items: menu, onClick: ({ key }) => run(key) }}>
        <A.Button>Actions</A.Button>
      </A.Dropdown>
      <A.Tree checkable treeData={files} onExpand={on('open')} onCheck={on('checked')} />
    </A.Flex>
  );
});
