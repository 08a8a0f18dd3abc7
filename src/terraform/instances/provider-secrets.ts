import type { Declaration } from "../config/declaration.ts";

// Only a provider's schema says what is sensitive, and tfmod has none. So these go by names.

const SECRET_DATA = /secret|ssm_parameter|^vault_|^sops_|password|token|credential|_auth$|tfe_outputs|sensitive/;
const SECRET_RESOURCE =
  /secret|ssm_parameter|^vault_|password|token|credential|sensitive|private_key|_key$|random_bytes/;
const SECRET_ATTRIBUTE = /secret|password|token$|credential|private_key|access_key|connection_string|kube_config/;
const IDENTIFIER = /(^|_)(id|arn|name)$/;

export function isSecretDataSource({ type = "" }: Declaration): boolean {
  return SECRET_DATA.test(type);
}

export function isSecretAttribute({ type = "" }: Declaration, name: string): boolean {
  return !IDENTIFIER.test(name) && (SECRET_ATTRIBUTE.test(name) || SECRET_RESOURCE.test(type));
}
