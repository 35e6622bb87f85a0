import type { AuditEntry } from '../../messaging/popup';
import { t } from '../i18n';
import { Quoted } from '../parts/Quoted';
import { labelOf } from './describe';

/** An action and its target, in a few words. */
export function Action({ actionId, target, limit }: Pick<AuditEntry, 'actionId' | 'target'> & { limit: number }) {
  const label = labelOf(actionId);
  return (
    <>
      {label ? t(label) : <Quoted text={actionId} limit={40} />}{' '}
      {target?.name && <Quoted text={target.name} limit={limit} />}
    </>
  );
}
