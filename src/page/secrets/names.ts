// The words by which a field, a parameter or a sentence announces a secret, in English, German, French and Spanish.

const PASSWORD = 'passw(?:or[dt]|d)|passphrase|passcode|kennwort|contrase[nñ]a|mot.?de.?passe';
const CARD = '(?:card|karten|\\bcc).?(?:number|nummer|num\\b|no\\b)|num[eé]ro.de.carte|n[uú]mero.de.(?:la.)?tarjeta';
const CODE = [
  'one.?time.?(?:code|password)',
  '(?:security|verification|authentication|recovery|backup|log.?in|sign.?in|sms).?code',
  '(?:einmal|sicherheits|best[aä]tigungs|verifizierungs).?code',
  'code.(?:de.(?:s[eé]curit[eé]|v[eé]rification)|[aà].usage.unique)',
  'c[oó]digo.de.(?:seguridad|verificaci[oó]n|un.solo.uso)',
  'kartenpr[uü]f(?:nummer|ziffer)|cryptogramme',
  // A "PIN code" is India's postal code.
  '(?<![a-z])(?:t?otp|cv[cv]2?|mfa|pin(?!.?code))(?![a-z])',
  // Not within a generated id.
  '(?<![a-z\\d])2fa(?![a-z\\d])',
].join('|');

const KEY = '(?:api|secret).?(?:key|token|secret)(?![a-z]|.?(?:name|label|id|desc))|client.?secret';

const SECRET_NAME = new RegExp(`${PASSWORD}|${KEY}|${CARD}|${CODE}|(?<![a-z])pwd(?![a-z])`, 'i');
const TOKEN_PARAMETER = /^(?:pass|pw|secret|(?:access|id|refresh|auth)_?token)$/i;

/** Digits that the words before them call a code. The first group is those words. */
export const ANNOUNCED_CODE = new RegExp(
  `((?:${CODE})(?: code)?(?: (?:is|lautet|ist|est|es))?[\\s:=#]{1,3})(?:\\d{3}[ -]\\d{3}|\\d{3,8})(?![\\p{L}\\d]|[.,/-]\\d)`,
  'giu',
);

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name);
}

/** For the name of a parameter in an address, or of a property in an app's data. */
export function isSecretKey(key: string): boolean {
  return isSecretName(key) || TOKEN_PARAMETER.test(key);
}
