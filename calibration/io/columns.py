"""Column names, however they are spelled."""

import re


def column_name(text: object) -> str:
    """Fold case and the joints between words: `Item ID`, `item-id` and `itemId` are all `item_id`."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", str(text).strip())
    return re.sub(r"[\s_-]+", "_", words).casefold()


def snake_case(name: object) -> str:
    """Fold punctuation too: `Answer Relevancy` and `answer.relevancy` are both `answer_relevancy`."""
    return re.sub(r"[\W_]+", "_", column_name(name)).strip("_")
