"""Reading YAML within the stated limits, and writing it."""

from pathlib import Path
from typing import Any, ClassVar

import yaml

from calibration.errors import InputError
from calibration.io.files import MEGABYTE, Allowance, check_tree, decode_text, too_deep
from calibration.io.source import Source

MAX_YAML_BYTES = MEGABYTE
MAX_YAML_VALUES = 100_000


class _TextLoader(yaml.SafeLoader):
    """Leaves `No`, `007` and `1.10` as text; the schema decides what is a number."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {  # type: ignore[misc]
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":null", ":merge"))]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }

    def flatten_mapping(self, node: yaml.MappingNode) -> None:
        super().flatten_mapping(node)
        # Merge keys copy entries, so a few lines of them can grow without end.
        node.value = list({id(key): (key, value) for key, value in node.value}.values())

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node = super().compose_mapping_node(anchor)
        seen = set()
        for key, _ in node.value:
            if isinstance(key.value, str):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(problem=f"{key.value!r} is given twice", problem_mark=key.start_mark)
                seen.add(key.value)
        return node


def parse_yaml(text: str, where: str) -> Any:
    try:
        tree = yaml.load(text, _TextLoader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(f"{where}{line}: this is not valid YAML ({error.problem}).") from None
    except RecursionError:
        raise too_deep(where) from None
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{where}: this is not valid YAML ({str(error).splitlines()[0]}).") from None
    check_tree(tree, where, most_values=MAX_YAML_VALUES)
    return tree


def read_yaml(file: Path | Source) -> Any:
    with Source.of(file).opened() as opened:
        content = opened.read(MAX_YAML_BYTES + 1)
    Allowance(str(file), MAX_YAML_BYTES).spend(size=len(content))
    return parse_yaml(decode_text(content, file), str(file))


def yaml_text(tree: Any) -> str:
    return yaml.safe_dump(tree, allow_unicode=True, sort_keys=False, width=120)
