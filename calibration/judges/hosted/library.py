"""litellm, imported late and kept from calling home."""

import logging
import os
from functools import cache
from importlib import import_module
from typing import Any


@cache
def litellm() -> Any:
    # Otherwise it downloads two lists from GitHub, and loads any .env above the installed package.
    os.environ.update(
        LITELLM_LOCAL_MODEL_COST_MAP="True", LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS="True", LITELLM_MODE="PRODUCTION"
    )
    module: Any = import_module("litellm")
    module.suppress_debug_info = True
    logging.getLogger("LiteLLM").setLevel(logging.CRITICAL)
    return module
