// What a text is can show in the text itself, whatever its list or field is called.

const SECRET = [
  /:\/\/[^\s/@]*:[^\s/@]+@/,
  /-----BEGIN /,
  /(password|passwd|pwd|secret|token|sig|api_?key|accountkey)\w*=./i,
  /^https:\/\/(hooks\.slack\.com|discord(app)?\.com\/api\/webhooks|[^/]*\.webhook\.office\.com)\//,
  /^(gh[pousr]_|github_pat_|glpat-|xox[abps]-|eyJ)[\w.-]{16}/,
];

const CONTENT = [
  // A script, a JSON document, a public key or an assignment to an environment variable.
  /\n./,
  /^\s*(\{\s*"|\[\s*[{"])/,
  /^(ssh-|ecdsa-)\S+ AAAA/,
  /^[A-Z][A-Z\d_]{3,}=/,
];

/** Machine sizes of AWS, Azure and Google, and AWS images. */
const MACHINE =
  /^((db|cache)\.)?[a-z]+\d[a-z-]*\.(nano|micro|small|medium|metal|\d*x?large)$|^Standard_[A-Z]+\d|^[a-z]\d[a-z]?-(micro|small|medium|(standard|highmem|highcpu)-\d+)$|^ami-[\da-f]{8}/;

/** A URL with a password in it, a private key or a token. It must not be written anywhere. */
export function looksSecret(text: string): boolean {
  return SECRET.some((pattern) => pattern.test(text));
}

/** Content that is edited in place. As a key, each edit would replace the object. */
export function looksLikeContent(text: string): boolean {
  return CONTENT.some((pattern) => pattern.test(text));
}

export function looksLikeMachine(text: string): boolean {
  return MACHINE.test(text);
}
