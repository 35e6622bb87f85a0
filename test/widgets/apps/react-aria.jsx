import * as R from 'react-aria-components';
import { FRUITS, put } from './shared/app';
import { mount } from './shared/react';

const on = (key) => (value) => put(key, String(value));
const segments = <R.DateInput>{(segment) => <R.DateSegment segment={segment} />}</R.DateInput>;
const list = (
  <R.Popover style={{ background: 'white' }}>
    <R.ListBox>
      {FRUITS.map((fruit) => (
        <R.ListBoxItem key={fruit} id={fruit}>
          {fruit}
        </R.ListBoxItem>
      ))}
    </R.ListBox>
  </R.Popover>
);

mount(() => (
  <>
    <R.DateField aria-label="Due" onChange={on('due')}>
      {segments}
    </R.DateField>
    <R.TimeField aria-label="Alarm" onChange={on('alarm')}>
      {segments}
    </R.TimeField>
    <R.Select aria-label="Fruit" onChange={on('fruit')}>
      <R.Button>
        <R.SelectValue />
      </R.Button>
      {list}
    </R.Select>
    <R.ComboBox aria-label="Snack" onChange={on('snack')}>
      <R.Input />
      {list}
    </R.ComboBox>
    <R.NumberField aria-label="Amount" onChange={on('amount')}>
      <R.Input />
    </R.NumberField>
    <R.Slider aria-label="Volume" onChangeEnd={on('volume')}>
      <R.SliderTrack style={{ height: 20 }}>
        <R.SliderThumb style={{ width: 20, height: 20, background: 'gray' }} />
      </R.SliderTrack>
    </R.Slider>
    <R.Checkbox onChange={on('agreed')}>Agree</R.Checkbox>
  </>
));
