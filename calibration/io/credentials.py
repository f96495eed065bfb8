"""Keeping keys and passwords out of the files that get committed or posted."""

import re
from typing import Any

_SECRET_NAME = re.compile(
    r"(?i)(?:^|[\W_]|api|access|secret|private|auth)(?:key|token)s?$(?<!tokens)"
    r"|secret|passw(?:or)?d|credential|authorization|(?:^|_)(?:auth|headers|cookie)$"
)
_SECRET_TEXT = re.compile(
    r"\b(?:sk|pk|rk|hf|gsk|xai|gh[pousr]|github_pat|xox[a-z])[-_][\w-]{10,}|\b(?:AKIA|ASIA|AIza|eyJ)[\w.-]{16,}"
    r"|(?i:\bbearer\s+[\w.~+/=-]{16,}|(?:key|token|secret|password)[\"']?\s{0,3}[=:]\s{0,3}[\"']?[\w.~+/=-]{12,})"
    r"|(?<=://)[^\s/@:]{0,200}:[^\s/@]{1,200}(?=@)"
)


def is_secret(name: str, value: Any) -> bool:
    """Whether an option is named like a secret, or holds one."""
    if isinstance(value, dict) and any(is_secret(str(key), inner) for key, inner in value.items()):
        return True
    return bool(_SECRET_NAME.search(name) or _SECRET_TEXT.search(str(value)))


def without_secrets(text: str) -> str:
    return _SECRET_TEXT.sub("[hidden]", text)
