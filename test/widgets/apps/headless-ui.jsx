import * as H from '@headlessui/react';
import { FRUITS, ITEMS, run } from './shared/app';
import { mount, useModel } from './shared/react';

const panel = {
  anchor: 'bottom start',
  style: { background: 'white', '--anchor-max-height': '200px', width: 200, padding: 4 },
};
const Listbox = ({ name, ...more }) => (
  <H.Field>
    <H.Label>{name}</H.Label>
    <H.Listbox {...more}>
      <H.ListboxButton>{String(more.value)}</H.ListboxButton>
      <H.ListboxOptions {...panel}>
        {FRUITS.map((fruit) => (
          <H.ListboxOption key={fruit} value={fruit}>
            {fruit}
          </H.ListboxOption>
        ))}
      </H.ListboxOptions>
    </H.Listbox>
  </H.Field>
);

mount(() => {
  const [m, set] = useModel({ fruit: 'Apple', basket: ['Apple'], item: null, query: '', alerts: false, plan: 'Free' });
  return (
    <>
      <Listbox name="Fruit" value={m.fruit} onChange={set('fruit')} />
      <Listbox name="Basket" multiple value={m.basket} onChange={set('basket')} />
      <H.Combobox
        value={m.item}
        onChange={set('item')}
        virtual={{ options: ITEMS.filter((item) => item.includes(m.query)) }}
      >
        <H.ComboboxInput aria-label="Item" onChange={({ target }) => set('query')(target.value)} />
        <H.ComboboxOptions {...panel}>
          {({ option }) => <H.ComboboxOption value={option}>{option}</H.ComboboxOption>}
        </H.ComboboxOptions>
      </H.Combobox>
      <H.Switch checked={m.alerts} onChange={set('alerts')}>
        Alerts
      </H.Switch>
      <H.RadioGroup aria-label="Plan" value={m.plan} onChange={set('plan')}>
        <H.Radio value="Free">Free</H.Radio> <H.Radio value="Team">Team</H.Radio>
      </H.RadioGroup>
      <H.Menu>
        <H.MenuButton>Actions</H.MenuButton>
        <H.MenuItems {...panel}>
          <H.MenuItem as="div" onClick={() => run('rename')}>
            Rename
          </H.MenuItem>
        </H.MenuItems>
      </H.Menu>
    </>
  );
});
