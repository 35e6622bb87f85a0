import type { Value } from './describe';
import { useTranslate } from './i18n';
import { Fact } from './PromptCard';
import { Quoted } from './Quoted';

const MOST_VALUES = 40;

export function Values({ values }: { values: Value[] }) {
  const t = useTranslate();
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
      {values.length > MOST_VALUES && <p class="omitted">{t('moreValues', [String(values.length - MOST_VALUES)])}</p>}
    </>
  );
}

function Content({ value }: Pick<Value, 'value'>) {
  const t = useTranslate();
  if (value === undefined) return <span class="muted">{t('secret')}</span>;
  return typeof value === 'string' ? <Quoted text={value} limit={500} tellsOmitted /> : t(value.ours);
}
