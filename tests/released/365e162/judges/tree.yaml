name: policy-tree
kind: tree
criteria: [faithfulness]
guidance: Dates must match exactly.
options: {max_tokens: 500}
tree:
  question: Does the answer go against a passage?
  yes: Wrong
  no: 5
