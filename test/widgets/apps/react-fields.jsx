import 'react-datepicker/dist/react-datepicker.css';
import DatePicker from 'react-datepicker';
import { NumericFormat, PatternFormat } from 'react-number-format';
import Select from 'react-select';
import AsyncSelect from 'react-select/async';
import { dayOf, FRUITS, optionsOf, put, searchCities } from './shared/app';
import { mount, useModel } from './shared/react';

mount(() => {
  const [{ date }, set] = useModel({ date: new Date(2031, 3, 25) });
  function pick(day) {
    set('date')(day);
    put('due', dayOf(day));
  }
  return (
    <>
      <Select
        aria-label="Basket"
        isMulti
        options={optionsOf(FRUITS)}
        defaultValue={optionsOf(['Apple'])}
        onChange={(all) =>
          put(
            'basket',
            all.map(({ value }) => value),
          )
        }
      />
      <AsyncSelect
        aria-label="City"
        loadOptions={(query) => searchCities(query).then(optionsOf)}
        onChange={({ value }) => put('city', value)}
      />
      <PatternFormat
        aria-label="Phone"
        format="+1 (###) ###-####"
        mask="_"
        allowEmptyFormatting
        onValueChange={({ value }) => put('phone', value)}
      />
      <NumericFormat
        aria-label="Price"
        prefix="$"
        thousandSeparator
        decimalScale={2}
        fixedDecimalScale
        onValueChange={({ floatValue }) => put('price', floatValue)}
      />
      <DatePicker placeholderText="Due" selected={date} onChange={pick} />
    </>
  );
});
