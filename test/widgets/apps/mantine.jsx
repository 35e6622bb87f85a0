import '@mantine/core/styles.css';
import '@mantine/dates/styles.css';
import * as M from '@mantine/core';
import { DateInput, DatePickerInput, TimePicker } from '@mantine/dates';
import { FRUITS, put, run } from './shared/app';
import { mount, useCities } from './shared/react';

const on = (key) => (value) => put(key, value);
const files = [{ value: 'docs', label: 'Documents', children: [{ value: 'cv', label: 'Resume' }] }];

mount(() => {
  const [cities, search] = useCities();
  const tree = M.useTree({ onNodeExpand: on('open') });
  return (
    <M.MantineProvider>
      <M.Select label="Fruit" data={FRUITS} defaultValue="Apple" onChange={on('fruit')} />
      <M.MultiSelect label="Basket" data={FRUITS} defaultValue={['Apple']} onChange={on('basket')} />
      <M.Select label="City" searchable data={cities} onSearchChange={search} onChange={on('city')} />
      <DateInput label="Due" onChange={on('due')} />
      <DatePickerInput label="Start" defaultValue="2031-04-01" onChange={on('start')} />
      <TimePicker label="Alarm" hoursInputLabel="Hours" minutesInputLabel="Minutes" onChange={on('alarm')} />
      <M.NumberInput label="Price" prefix="$" thousandSeparator="," onChange={on('price')} />
      <M.Slider thumbLabel="Volume" onChangeEnd={on('volume')} />
      <M.Chip onChange={on('urgent')}>Urgent</M.Chip>
      <M.SegmentedControl data={['Small', 'Large']} onChange={on('size')} />
      <M.Menu>
        <M.Menu.Target>
          <M.Button>Actions</M.Button>
        </M.Menu.Target>
        <M.Menu.Dropdown>
          <M.Menu.Item onClick={() => run('rename')}>Rename</M.Menu.Item>
        </M.Menu.Dropdown>
      </M.Menu>
      <M.Tree data={files} tree={tree} />
    </M.MantineProvider>
  );
});
