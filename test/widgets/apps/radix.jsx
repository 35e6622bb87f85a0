import { Checkbox, ContextMenu, DropdownMenu as Menu, RadioGroup, Select, Slider } from 'radix-ui';
import { FRUITS, put, run } from './shared/app';
import { mount } from './shared/react';

const on = (key) => (value) => put(key, value);
const panel = { style: { background: 'white', padding: 8 } };
const box = { style: { width: 20, height: 20 } };

mount(() => (
  <>
    <Select.Root defaultValue="Apple" onValueChange={on('fruit')}>
      <Select.Trigger aria-label="Fruit">
        <Select.Value />
      </Select.Trigger>
      <Select.Portal>
        <Select.Content {...panel}>
          <Select.Viewport>
            {FRUITS.map((fruit) => (
              <Select.Item key={fruit} value={fruit}>
                <Select.ItemText>{fruit}</Select.ItemText>
              </Select.Item>
            ))}
          </Select.Viewport>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
    <Slider.Root
      defaultValue={[20, 80]}
      onValueCommit={on('range')}
      style={{ position: 'relative', display: 'flex', height: 30 }}
    >
      <Slider.Thumb style={{ display: 'block', ...box.style }} />
      <Slider.Thumb style={{ display: 'block', ...box.style }} />
    </Slider.Root>
    <Checkbox.Root aria-label="Agree" onCheckedChange={on('agreed')} {...box} />
    <RadioGroup.Root aria-label="Size" onValueChange={on('size')}>
      <RadioGroup.Item aria-label="Small" value="s" {...box} />
      <RadioGroup.Item aria-label="Large" value="l" {...box} />
    </RadioGroup.Root>
    <Menu.Root>
      <Menu.Trigger>Actions</Menu.Trigger>
      <Menu.Portal>
        <Menu.Content {...panel}>
          <Menu.Item onSelect={() => run('rename')}>Rename</Menu.Item>
          <Menu.Sub>
            <Menu.SubTrigger>Move to</Menu.SubTrigger>
            <Menu.Portal>
              <Menu.SubContent {...panel}>
                <Menu.Item onSelect={() => run('inbox')}>Inbox</Menu.Item>
              </Menu.SubContent>
            </Menu.Portal>
          </Menu.Sub>
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
    <ContextMenu.Root>
      <ContextMenu.Trigger asChild>
        <p>Report</p>
      </ContextMenu.Trigger>
      <ContextMenu.Portal>
        <ContextMenu.Content {...panel}>
          <ContextMenu.Item onSelect={() => run('pin')}>Pin</ContextMenu.Item>
        </ContextMenu.Content>
      </ContextMenu.Portal>
    </ContextMenu.Root>
  </>
));
