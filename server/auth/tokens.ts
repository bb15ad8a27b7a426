/** A pasted token has only `token`. A sign-in by OIDC also has the other fields. */
export interface Tokens {
  token: string;
  expiresAt?: number;
  refreshToken?: string;
  renewAt?: number;
}
