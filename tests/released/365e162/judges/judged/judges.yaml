judgeproof/faithfulness:
  higher_is_better: true
  tool: judgeproof
  model: openai/scripted
  options:
    temperature: 0
    max_tokens: 2048
    prompt:faithfulness: sha256:350a0314caa0099f9068dcea6beaa6075f90b982fb011601d0e101f2f2c57213
  prompt_digest: sha256:9ee8b717cbe1ae24f05a9725bbb01470da9885611cbb87f98281857e0ec52bf8
judgeproof/faithfulness_weighted:
  higher_is_better: true
  tool: judgeproof
  model: openai/scripted
  options:
    seed: 7
    temperature: 0
    max_tokens: 2048
    prompt:faithfulness: sha256:350a0314caa0099f9068dcea6beaa6075f90b982fb011601d0e101f2f2c57213
  prompt_digest: sha256:96c0b89338b014f1f7a8e6d4d32cde62da9b0f68d22a391d8dcf36fefe494ff3
  definition:
    weighted: 'True'
    options:
      seed: '7'
judgeproof/claims:
  higher_is_better: true
  tool: judgeproof
  model: openai/scripted
  options:
    temperature: 0
    max_tokens: 2048
    prompt:faithfulness: sha256:f3877637fbaff81df8ff9d11555ed6fcea9069cab8f8d32d63b95d66ab6197be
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
    prompt:faithfulness: sha256:f3877637fbaff81df8ff9d11555ed6fcea9069cab8f8d32d63b95d66ab6197be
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
judgeproof/passages_precision:
  higher_is_better: true
  tool: judgeproof
  model: openai/scripted
  options:
    temperature: 0
    max_tokens: 2048
    prompt:context_precision: sha256:730cf91082f528f85dac6ddcba590f3ffcbe8324a3e49366c584a51d16b7a380
  prompt_digest: sha256:706ecd95da850aadcf6db6bc3e73f0c0c9e25832faf896c591c8705b018f2d84
  definition:
    kind: passages
judgeproof/passages_recall:
  higher_is_better: true
  tool: judgeproof
  model: openai/scripted
  options:
    temperature: 0
    max_tokens: 2048
    prompt:context_recall: sha256:65cb86dfd8f5572500826a1b5b01bdaf3e5dcb02b4d40a177dd937cdccb78924
  prompt_digest: sha256:7b1feda83676ba73d924ebe447ae360c95d8b3e59553c7ed408dce8a6ff11f06
  definition:
    kind: passages
judgeproof/declines:
  higher_is_better: true
  tool: judgeproof
  model: openai/scripted
  options:
    temperature: 0
    max_tokens: 2048
    prompt:declines: sha256:6f61cc858b005df34684a3987c5edd36a1d72d1c4b1dd77459c1b02baa6fc27a
  prompt_digest: sha256:d8d5a74daacb1bef61b38e096038137fd001b3c0f98fcaa3b954e984f43364ed
  definition:
    kind: declines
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
policy-tree:
  higher_is_better: true
  tool: judgeproof
  model: openai/scripted
  options:
    max_tokens: 500
    temperature: 0
    prompt:faithfulness: sha256:1828c0341585fe577e919e46043943762fccd32dac69cd54ee29614c5e11ad75
  prompt_digest: sha256:9e588288c744fc7094f61a347816d6bf0efbf9d9d20ead16d066fa42e7559bd1
  definition:
    name: policy-tree
    kind: tree
    guidance: Dates must match exactly.
    tree:
      question: Does the answer go against a passage?
      'yes': Wrong
      'no': '5'
    options:
      max_tokens: '500'
judgeproof/faithfulness_conversation:
  higher_is_better: true
  tool: judgeproof
  model: openai/scripted
  options:
    temperature: 0
    max_tokens: 2048
    prompt:faithfulness: sha256:b7bbfb9872ecdac31aa8538ce78be9c4a959bb1bb89437373ca47f9b0fb24935
  prompt_digest: sha256:1d19d99efb8f21281c5d254dc14f00de242225a7496cba09e866f1ae7a8d2235
  definition:
    kind: conversation
