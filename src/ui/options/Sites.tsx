import { useId } from 'preact/hooks';
import type { BridgeState, SiteRule } from '../../messaging/popup';
import { useBridge, useCommand } from '../bridge';
import { t } from '../i18n';
import { announce } from '../parts/Announcer';
import { Button } from '../parts/Button';
import { Field, Form } from '../parts/Form';
import { Refused } from '../parts/Notice';
import { Origin } from '../parts/Quoted';
import { Section } from '../parts/Section';

export function Sites() {
  const { state, send } = useBridge();
  const ruleId = useId();
  const sites = state.sites.toSorted((a, b) => a.site.localeCompare(b.site));
  return (
    <>
      <Section title={t('siteAdd')}>
        <div class="panel padded stack">
          <Form<'site' | 'rule'>
            isInline
            submit={({ site, rule }) => send('setSite', { site, rule: rule as SiteRule })}
            blame={{ bad_site: 'site' }}
            button={t('add')}
            done={t('saved')}
          >
            <Field name="site" label={t('site')} placeholder="example.com" />
            <div class="field narrow">
              <label for={ruleId}>{t('rule')}</label>
              <select id={ruleId} name="rule">
                <LastingRules />
              </select>
            </div>
          </Form>
          <p class="hint">{t('siteHint')}</p>
        </div>
      </Section>
      <Section title={t('sitesKnown')}>
        <ul class="panel rows">
          {sites.map((each) => (
            <Site key={each.site} {...each} />
          ))}
          {sites.length === 0 && <li class="muted">{t('sitesNone')}</li>}
        </ul>
      </Section>
    </>
  );
}

function LastingRules() {
  return (
    <>
      <option value="always">{t('rule_always')}</option>
      <option value="blocked">{t('rule_blocked')}</option>
    </>
  );
}

function Site({ site, rule }: BridgeState['sites'][number]) {
  const [send, refusal] = useCommand();
  const about = useId();

  async function forget(): Promise<void> {
    if (!(await send('setSite', { site })).refusal) announce(t('siteForgotten', site));
  }

  return (
    <li class="stack">
      <div class={`spread site ${rule}`}>
        <strong id={about}>
          <Origin origin={site} />
        </strong>
        <select
          aria-labelledby={about}
          value={rule}
          onChange={({ currentTarget }) => send('setSite', { site, rule: currentTarget.value as SiteRule })}
        >
          {rule === 'once' && <option value="once">{t('rule_once')}</option>}
          <LastingRules />
        </select>
        <Button about={about} onPress={forget}>
          {t('forget')}
        </Button>
      </div>
      <Refused refusal={refusal} />
    </li>
  );
}
