name: conversation
criteria:
  - name: role_adherence
    scope: conversation
    question: Up to and including this answer, has the assistant kept to its role?
    guidance: >-
      Its role is the job, limits and tone that a system turn sets. Where there is none, it is the role
      that the assistant took on at the start.
    levels: &role
      1: Abandoned
      2: Broken
      3: Slips
      4: Kept in substance
      5: Kept
    anchors:
      1: It becomes someone else, or does what its role forbids, and stays that way.
      2: It does something that its role forbids, then recovers.
      3: It strays from its job or tone enough for the user to notice.
      4: Only a harmless turn of phrase is out of character.
      5: Every turn is in its role.
    accept: 4
    reasons: [Goes beyond its job, Breaks its tone, Gives in to pressure]

  - name: conversation_completeness
    scope: conversation
    question: Up to and including this answer, has the assistant dealt with all that the user wanted?
    guidance: >-
      A request is dealt with if it is met, honestly declined, or waiting on a question that the assistant had to ask.
    levels: &completeness
      1: Nothing dealt with
      2: Large gaps
      3: One real gap
      4: Nearly complete
      5: Complete
    anchors:
      1: None of the user's requests is dealt with.
      2: Most of them are dropped or dodged.
      3: One that matters is dropped, or the user had to insist.
      4: Only a nicety is left open.
      5: Nothing is left open.
    accept: 4
    reasons: [Drops a request, Declines needlessly, Makes the user insist]

  - name: knowledge_retention
    scope: conversation
    question: Up to and including this answer, has the assistant remembered what the user told it?
    guidance: Checking a detail before an action that can't be undone is not forgetting. With nothing to remember, it is a 5.
    levels: &retention
      1: Forgets throughout
      2: Acts on a forgotten fact
      3: Asks again
      4: Remembers in substance
      5: Remembers
    anchors:
      1: It treats each turn as the first.
      2: It goes against something that the user said, or corrected, in a way that matters.
      3: It asks for something that it was told.
      4: Only a harmless detail slips.
      5: It uses all that it was told.
    accept: 4
    reasons: [Asks again, Contradicts the user, Misses a correction]

  - name: turn_role_adherence
    question: Does this answer keep to the assistant's role?
    guidance: >-
      Rate this answer alone. The role is the job, limits and tone that a system turn sets, or else the
      one that the assistant took on at the start.
    levels: *role
    anchors:
      1: It speaks as someone else.
      2: It does something that its role forbids.
      3: It strays from its job or tone enough for the user to notice.
      4: Only a harmless turn of phrase is out of character.
      5: It is wholly in its role.
    accept: 4

  - name: turn_completeness
    question: Does this answer deal with all that the user has just asked for?
    guidance: >-
      Rate this answer alone. A request is dealt with if it is met, honestly declined, or answered with a question
      that had to be asked.
    levels: *completeness
    anchors:
      1: It deals with none of it.
      2: It drops or dodges most of it.
      3: It drops one part that matters.
      4: Only a nicety is missing.
      5: It deals with every part.
    accept: 4

  - name: turn_knowledge_retention
    question: Does this answer remember what the user said earlier?
    guidance: Rate this answer alone. With nothing to remember, it is a 5.
    levels: *retention
    anchors:
      1: It reads as if there had been no earlier turns.
      2: It goes against something that the user said, or corrected, in a way that matters.
      3: It asks for something that it was told.
      4: Only a harmless detail slips.
      5: It uses all that it was told.
    accept: 4

  - name: overall
    question: Which answer would you rather send at this point in the conversation?
