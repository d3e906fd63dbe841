"""The error of one inference request, as vLLM or an OpenAI-style service words it."""

import pyparsing as pp

from grammars.pieces import either
from grammars.rule import Rule

RULES = [
    Rule(
        "request_too_long",
        either(
            *("maximum context length", "longer than the maximum model length", "context_length_exceeded"),
            *(
                "max_tokens must be at least 1, got -",
                "exceeds the context window",
                "is too long to fit into the model",
            ),
            "Prompt length of " + pp.Regex(r"[0-9]+ is longer than"),
            *("is too long and exceeds limit of", "cannot be greater than max_model_len"),
        ),
        [
            "This model's maximum context length is 4096 tokens.",
            "max_tokens must be at least 1, got -12.",
            "max_tokens=9000 cannot be greater than max_model_len=8192",
        ],
        ["max_tokens must be at least 1, got 0."],
    ),
    Rule(
        "request_unknown_model",
        either("The model " + pp.Regex(r".* does not exist"), "model_not_found"),
        ["The model `Qwen2.5-7B` does not exist."],
        ["Not Found"],
    ),
    Rule(
        "request_unauthorised",
        either("Unauthorized", "invalid_api_key", "Incorrect API key"),
        ["Unauthorized"],
        ["Authorized"],
    ),
    Rule(
        "request_rate_limited",
        either("rate_limit_exceeded", "Rate limit reached", "Too Many Requests"),
        ["rate_limit_exceeded: slow down"],
        ["learning rate limit"],
    ),
    Rule(
        "request_malformed",
        either(
            *("BadRequestError", "invalid_request", "Supported endpoints: ", "must not be sent in stream mode"),
            "Error code: " + pp.Regex(r"400|422"),
        ),
        ["URL /v1/chat was used. Supported endpoints: /v1/chat/completions"],
        ["Error code: 500"],
    ),
    Rule(
        "request_engine_failed",
        either("EngineCore encountered an issue", "EngineDeadError", "Internal Server Error", "server_error"),
        ["EngineCore encountered an issue. See stack trace (above) for the root cause."],
        ["Connection refused"],
    ),
]
