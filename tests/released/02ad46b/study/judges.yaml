ragas/faithfulness:
  higher_is_better: true
  tool: ragas
  model: simulated-judge
  options:
    temperature: 0
