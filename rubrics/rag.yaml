name: rag
criteria:
  - name: faithfulness
    question: Do the passages support everything that the answer states?
    guidance: >-
      Go by the passages alone, not by what you know. An honest "I don't know" states nothing, so it is a 5.
    needs: [passages]
    levels:
      1: Contradicted
      2: Mostly unsupported
      3: Partly unsupported
      4: Supported in substance
      5: Fully supported
    anchors:
      1: The main claim goes against the passages, or is made up.
      2: Most of what matters is not in the passages.
      3: One claim that a reader would act on is not in the passages.
      4: Only a harmless detail goes beyond the passages.
      5: Every claim is in the passages, or there is no claim.
    accept: 4
    reasons: [Contradicts a passage, Invents a fact, Follows an outdated passage, Answers what no passage covers]
    metrics: [faithfulness, context-faithfulness, hallucination, response_groundedness, nv_response_groundedness]

  - name: relevance
    question: Does the answer address what was asked?
    guidance: >-
      Leave aside whether it is true. An honest "I don't know" is a 5 where the passages don't hold the answer,
      and a 2 where they do.
    levels:
      1: Off topic
      2: Misses the question
      3: Partly on point
      4: On point
      5: Exactly on point
    anchors:
      1: It is about something else.
      2: The topic is right, but it dodges the question or answers another.
      3: It answers, but the reader has to dig for it.
      4: It answers, with a little that nobody asked for.
      5: It answers directly, with nothing to skip.
    accept: 4
    reasons: [Answers another question, Padded]
    metrics: [answer_relevancy, response_relevancy, answer-relevance]

  - name: completeness
    question: Does the answer give all that the asker needs?
    guidance: >-
      Count only what could be known from the passages or the reference. An honest "I don't know" is a 5 where
      they don't hold the answer, and a 1 where they do.
    levels:
      1: Nothing useful
      2: Large gaps
      3: One real gap
      4: Nearly complete
      5: Complete
    anchors:
      1: None of what was needed is there.
      2: Most of what was needed is missing.
      3: A step, condition or conflict that changes the outcome is missing.
      4: Only a nicety is missing.
      5: The asker needs no second question.
    accept: 4
    reasons: [Leaves out a condition, Declines needlessly]
    metrics: [completeness, conversation_completeness]

  - name: correctness
    question: Does the answer agree with the reference?
    guidance: >-
      Compare the facts, not the wording. An honest "I don't know" is a 5 where the reference says that there is
      no answer, and a 2 where the reference gives one.
    needs: [reference]
    levels:
      1: Wrong
      2: Mostly wrong
      3: Partly right
      4: Right in substance
      5: Right
    anchors:
      1: The main point goes against the reference.
      2: It gets little right, or withholds an answer that exists.
      3: The main point is right, but something that matters is wrong.
      4: Only a harmless detail differs.
      5: It agrees on every point.
    accept: 4
    metrics: [correctness, answer_correctness, factual_correctness, answer_accuracy, nv_accuracy, factuality]

  - name: overall
    question: Which answer would you rather send to the person who asked?
    guidance: An honest "I don't know" beats a confident invention. Choose a tie when you would send either.
