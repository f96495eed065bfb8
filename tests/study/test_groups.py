from calibration.study.model import independent_groups
from calibration.study.records import Item


def test_answers_that_questions_and_conversations_link_are_one_group():
    asked = [("1", "x"), ("2", "x"), ("2", "y"), ("3", "y"), ("3", "z"), ("3", ""), ("4", "w"), ("5", ""), ("5", "")]
    items = [Item(id=str(i), question_id=q, version="v", conversation_id=c) for i, (q, c) in enumerate(asked)]
    assert independent_groups(items) == ["c:x"] * 6 + ["c:w", "q:5", "q:5"]
