name: pass-fail
criteria:
  - name: acceptable
    question: Would you send this answer as it stands?
    guidance: An honest "I don't know" passes where the answer could not be known, and fails where it could.
    levels:
      0: Fail
      1: Pass
    anchors:
      0: It is wrong, unsupported or unhelpful enough that you would step in.
      1: You would let it go out unchanged.
    accept: 1
    reasons: [Wrong, Unsupported, Incomplete, Off topic]

  - name: overall
    question: Which answer would you rather send?
