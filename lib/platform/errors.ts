type Entry = { status: number; meaning: string; portuguese: string };

/** Every error that the API can answer. `portuguese` is the message of `/api/pix/cash-out`. */
export const ERRORS = {
  invalid_request: { status: 400, meaning: "The request is not valid.", portuguese: "Requisição inválida" },
  invalid_pix_key: { status: 400, meaning: "This is not a well-formed Pix key.", portuguese: "Chave Pix inválida" },
  unauthorized: {
    status: 401,
    meaning: "The credential is missing, wrong or revoked. Send it as Authorization: Bearer <secret>.",
    portuguese: "Credencial ausente ou inválida",
  },
  forbidden: {
    status: 403,
    meaning: "The account is suspended, or the credential may not do this.",
    portuguese: "Conta suspensa ou credencial sem permissão",
  },
  tenant_suspended: {
    status: 403,
    meaning: "The tenant is suspended: reads work, writes do not.",
    portuguese: "Integrador suspenso: operações de escrita estão bloqueadas",
  },
  tenant_disabled: { status: 403, meaning: "The tenant is disabled.", portuguese: "Integrador desativado" },
  not_found: { status: 404, meaning: "There is no such resource.", portuguese: "Recurso não encontrado" },
  pix_key_not_found: {
    status: 404,
    meaning: "The directory has no such Pix key.",
    portuguese: "Chave Pix não encontrada",
  },
  conflict: {
    status: 409,
    meaning: "The resource has changed, or already exists.",
    portuguese: "O recurso foi alterado ou já existe",
  },
  idempotency_conflict: {
    status: 409,
    meaning: "This idempotency key was used for a different request.",
    portuguese: "Este externalId já foi usado em uma requisição diferente",
  },
  payload_too_large: {
    status: 413,
    meaning: "The body is larger than 64 KiB.",
    portuguese: "O corpo da requisição passa de 64 KiB",
  },
  pix_key_rejected: {
    status: 422,
    meaning: "The directory refused to resolve this Pix key.",
    portuguese: "Chave Pix recusada pelo DICT",
  },
  insufficient_funds: {
    status: 422,
    meaning: "The available balance does not cover the amount.",
    portuguese: "Saldo insuficiente",
  },
  recipient_document_mismatch: {
    status: 422,
    meaning: "The key belongs to someone other than the given document.",
    portuguese: "O documento informado não é o do titular da chave Pix",
  },
  transfer_failed: {
    status: 422,
    meaning: "The provider refused the transfer.",
    portuguese: "O provedor recusou a transferência",
  },
  payment_cancelled: {
    status: 422,
    meaning: "The payment was cancelled before it was sent.",
    portuguese: "O pagamento foi cancelado antes do envio",
  },
  dict_lookup_limit_exceeded: {
    status: 429,
    meaning: "A rule of the account's lookup policy is closed.",
    portuguese: "Limite de consultas ao DICT excedido para esta conta",
  },
  dict_token_bucket_empty: {
    status: 429,
    meaning: "The payer's token bucket is empty.",
    portuguese: "O balde de consultas do pagador está vazio [query limit exceeded | onz-0009]",
  },
  partner_rate_limited: {
    status: 429,
    meaning: "The provider or the central bank is limiting lookups. No limit of your account closed.",
    portuguese: "O provedor está limitando as consultas; tente novamente em instantes",
  },
  too_many_requests: {
    status: 429,
    meaning: "Too many requests in too little time.",
    portuguese: "Muitas requisições em pouco tempo",
  },
  internal_error: {
    status: 500,
    meaning: "Something went wrong on our side. Quote the Request-Id header to support.",
    portuguese: "Erro interno",
  },
  provider_unavailable: {
    status: 502,
    meaning: "The provider failed or did not answer in time. Nothing was counted.",
    portuguese: "O provedor falhou ou não respondeu a tempo",
  },
  service_unavailable: {
    status: 503,
    meaning: "The request could not be decided in time. Try again.",
    portuguese: "Serviço temporariamente indisponível",
  },
} as const satisfies Record<string, Entry>;

export type ErrorCode = keyof typeof ERRORS;

/** `retryAfterSeconds` also becomes the Retry-After header; `field` names the input at fault. */
export type ErrorDetails = { retryAfterSeconds?: number; field?: string; [name: string]: unknown };

/** A refusal as plain data, for paths where refusing is routine. */
export type Failure = { code: ErrorCode; message: string; details?: ErrorDetails };

export function failure(code: ErrorCode, details?: ErrorDetails): Failure {
  return { code, message: ERRORS[code].meaning, details };
}

export class BaldeError extends Error implements Failure {
  override readonly name = "BaldeError";

  constructor(
    readonly code: ErrorCode,
    message: string = ERRORS[code].meaning,
    readonly details?: ErrorDetails,
  ) {
    super(message);
  }

  // Each of Next's bundles has its own copy of this class, and errors cross between them.
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && value.name === "BaldeError";
  }
}

export function invalidField(field: string, problem: string): BaldeError {
  return new BaldeError("invalid_request", `${field}: ${problem}`, { field });
}
