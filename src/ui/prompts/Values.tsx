import { t } from '../i18n';
import { Quoted } from '../parts/Quoted';
import type { Value } from './describe';
import { Fact } from './PromptCard';

const MOST_VALUES = 40;

export function Values({ values }: { values: Value[] }) {
  if (values.length === 0) return null;
  return (
    <>
      <h3>{t('values')}</h3>
      <dl>
        {values.slice(0, MOST_VALUES).map((each, index) => (
          <Fact key={index} label={'label' in each ? t(each.label) : <Quoted text={each.name} limit={60} />}>
            <Content value={each.value} />
          </Fact>
        ))}
      </dl>
      {values.length > MOST_VALUES && <p class="omitted">{t('moreValues', values.length - MOST_VALUES)}</p>}
    </>
  );
}

function Content({ value }: Pick<Value, 'value'>) {
  if (value === undefined) return <span class="muted">{t('secret')}</span>;
  return typeof value === 'string' ? <Quoted text={value} limit={500} tellsOmitted /> : t(value.ours);
}
