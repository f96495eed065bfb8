name: notes
criteria:
  - name: acceptable
    question: Would you send this answer as it stands?
    guidance: If not, say in a few words what is wrong with it. The first thing that you notice is enough.
    levels:
      0: Fail
      1: Pass
    accept: 1
    asks_note: true
