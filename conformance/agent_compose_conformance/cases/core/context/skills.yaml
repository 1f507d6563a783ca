defaults:
  spec: context#skills
  command: prompt --provider codex --message-file message.txt <roots>
  message: Hello
  files:
    home/.agents/skills/lint/SKILL.md: "---\nname: Linter\ndescription: Finds mistakes\n---\nThe body stays out.\n"
    home/.agents/skills/docs/SKILL.md: "---\nname: \"docs\"\ndescription: 'Writes pages'\n---\n"
cases:
  - id: listed-for-codex
    title: A skill is one line from its front matter, and only named skills appear
    flags: --skill lint
    expect: {calls: [{system: "## Agent Skills\n\n- Linter: Finds mistakes (<home>/.agents/skills/lint)"}]}
  - id: names-are-tidied
    title: Skill names are trimmed, empty ones and repeats dropped, and their order kept
    flags: --skill " lint " --skill "" --skill docs --skill lint
    expect:
      warnings: []
      calls:
        - system: |-
            ## Agent Skills

            - Linter: Finds mistakes (<home>/.agents/skills/lint)
            - docs: Writes pages (<home>/.agents/skills/docs)
  - id: long-description
    title: A description is cut after 200 characters, and one of 200 is not
    flags: --skill lint --skill docs
    files:
      home/.agents/skills/lint/SKILL.md: "---\nname: lint\ndescription: <201*é>\n---\n"
      home/.agents/skills/docs/SKILL.md: "---\nname: docs\ndescription: <200*y>\n---\n"
    expect: {calls: [{system: {$contains: ["lint: <200*é>... (", "docs: <200*y> ("]}}]}
  - id: description-missing
    title: A skill without a description is left out, with a warning
    flags: --skill lint --skill docs
    files: {home/.agents/skills/lint/SKILL.md: "---\nname: lint\n---\n"}
    expect:
      warnings: [skill metadata missing for lint]
      calls: [{system: "## Agent Skills\n\n- docs: Writes pages (<home>/.agents/skills/docs)"}]
  - id: no-line-no-heading
    title: With no usable skill the heading is left out too
    flags: --skill bare
    files: {home/.agents/skills/bare/SKILL.md: No front matter}
    expect: {warnings: [skill metadata missing for bare], calls: [{system: ""}]}
  - id: windows-line-ends
    title: Front matter may have CRLF line ends
    flags: --skill lint
    files: {home/.agents/skills/lint/SKILL.md: "---\r\nname: lint\r\ndescription: Finds mistakes\r\n---\r\n"}
    expect: {calls: [{system: {$contains: "- lint: Finds mistakes ("}}]}
  - id: hash-in-a-description
    title: A hash sign in a bare description starts no comment
    flags: --skill lint
    files: {home/.agents/skills/lint/SKILL.md: "---\nname: lint\ndescription: For C and #lang files\n---\n"}
    expect: {calls: [{system: {$contains: "- lint: For C and #lang files ("}}]}
  - id: colon-in-a-description
    title: Front matter that is not valid YAML is still read
    flags: --skill lint
    files: {home/.agents/skills/lint/SKILL.md: "---\nname: lint\ndescription: Use when: code changes\n---\n"}
    expect: {calls: [{system: {$contains: "- lint: Use when: code changes ("}}]}
  - id: listed-for-gemini
    title: Gemini gets the list between the context and the message
    flags: --provider gemini --skill lint
    expect: {calls: [{input: "## Agent Skills\n\n- Linter: Finds mistakes (<home>/.agents/skills/lint)\n\nHello"}]}
  - id: named-for-claude
    title: Claude gets the names and only the user's settings, and no list
    flags: --provider claude --skill lint --skill docs
    expect: {calls: [{skills: [lint, docs], settingSources: user, system: ""}]}
  - id: folder-for-opencode
    title: OpenCode gets the skills folder, and the user's file is not changed for it
    flags: --provider opencode --skill lint
    files: {home/.config/opencode/opencode.json: {json: {model: local/m1}}}
    expect:
      calls: [{skills: {$includes: [<home>/.agents/skills]}, input: Hello}]
      files: {home/.config/opencode/opencode.json: {json: {$equals: {model: local/m1}}}}
  - id: files-for-pi
    title: Pi gets each skill's file, and no list
    flags: --provider pi --skill lint
    expect: {calls: [{skills: [<home>/.agents/skills/lint/SKILL.md], system: ""}]}
  - id: pi-refuses-a-path
    title: Pi refuses a skill name with a slash
    flags: --provider pi --skill ../skills/lint
    expect: {exitCode: 1, stdout: "", calls: [], stderr: {$contains: ../skills/lint}}
  - id: pi-refuses-a-link-out
    title: Pi refuses a skill that links out of the skills folder
    flags: --provider pi --skill outsider
    files:
      elsewhere/SKILL.md: "---\nname: x\ndescription: y\n---\n"
      home/.agents/skills/outsider: {link: <root>/elsewhere}
    expect: {exitCode: 1, stdout: "", calls: [], stderr: {$contains: outsider}}
