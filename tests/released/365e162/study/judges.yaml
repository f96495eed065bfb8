ragas/faithfulness:
  tool: ragas
  model: simulated-judge
  options:
    temperature: 0
judgeproof/faithfulness:
  higher_is_better: true
  tool: judgeproof
  model: openai/scripted
  options:
    temperature: 0
    max_tokens: 2048
    prompt:faithfulness: sha256:f15b803fce6f28b329f7f5167cf07c1fcb323578cb77dfa255655bdfe7efd3fa
  prompt_digest: sha256:9ee8b717cbe1ae24f05a9725bbb01470da9885611cbb87f98281857e0ec52bf8
judgeproof/claims:
  higher_is_better: true
  tool: judgeproof
  model: openai/scripted
  options:
    temperature: 0
    max_tokens: 2048
    prompt:faithfulness: sha256:1d37f267b5505e64d04839d6f0e08a0d807e03850fb60abdd3c6a947998bd036
  prompt_digest: sha256:4b91f3d4f7c80a73410c5d6df7879ecb53494d2992cd6f59ca97b12dce180bd9
  definition:
    kind: claims
judgeproof/claims_not_contradicted:
  higher_is_better: true
  tool: judgeproof
  model: openai/scripted
  options:
    temperature: 0
    max_tokens: 2048
    prompt:faithfulness: sha256:1d37f267b5505e64d04839d6f0e08a0d807e03850fb60abdd3c6a947998bd036
  prompt_digest: sha256:839ea3fe1c185041d9fba7bdca09767a9dfb799a607a842676b307684cdde438
  definition:
    kind: claims
judgeproof/passages:
  higher_is_better: true
  tool: judgeproof
  model: openai/scripted
  options:
    temperature: 0
    max_tokens: 2048
    prompt:context_relevance: sha256:153021de8bec31f0355a8bf50742b5459ec1277e08adbeb558c67e01c6f1f8fb
  prompt_digest: sha256:79ef2f039c5aac9df47191d644f94d1c7b91339f10171782b610ae51ce459dc6
  definition:
    kind: passages
judgeproof/overall_pairs:
  higher_is_better: true
  tool: judgeproof
  model: openai/scripted
  options:
    temperature: 0
    max_tokens: 2048
    prompt:overall: sha256:e65d7ed52a26033c16c2825e8a3a1beb097f7690ac18fdfcaf122e90146f2ba2
  prompt_digest: sha256:456ad51ad1d6951443d19bdbf3f440ac147ff5ee0cf35b67819e35fd5e28f22d
  definition:
    kind: pairs
