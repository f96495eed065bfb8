"""The fields that pages make from a request's model."""

from streamlit.testing.v1 import AppTest

from annotator.review.requests import BatchRequest


def form():
    import streamlit as st

    from annotator.app.options import ask_for_the_rest
    from annotator.review.requests import BatchRequest

    choices = {"reviewers": ["ana", "ben"], "strata": ["tag"], "aim": ["threshold"]}
    st.session_state["asked"] = ask_for_the_rest(BatchRequest(size=5, name="pilot"), besides=["tags"], choices=choices)


def test_each_option_of_the_command_gets_a_field_that_fills_in_the_request():
    app = AppTest.from_function(form).run()
    fields = {
        each.label: each
        for kind in ("number_input", "checkbox", "multiselect", "selectbox", "text_input")
        for each in app.get(kind)
    }
    assert len(fields) == len(BatchRequest.flags()) - 1
    assert dict(app.session_state["asked"]) == dict(BatchRequest(size=5, name="pilot"))
    fields["Reviewers for each task"].set_value(3)
    fields["Reviewers"].set_value(["ben"])
    fields["Passages"].check()
    fields["Name of the batch"].set_value(" ")
    fields["Seed"].set_value(0)
    asked = app.run().session_state["asked"]
    assert asked.words() == ["--overlap", "3", "--reviewer", "ben", "--seed", "0", "--passages"] and asked.size == 5
