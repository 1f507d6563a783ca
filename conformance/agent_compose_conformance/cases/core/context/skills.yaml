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
  - id: name-missing
    title: A skill without a name, or without a file, is left out too, and fields outside the front matter do not count
    flags: --skill lint --skill absent --skill late --skill docs
    files:
      home/.agents/skills/lint/SKILL.md: "---\ndescription: Finds mistakes\n---\nname: lint\n"
      home/.agents/skills/late/SKILL.md: "Text\n---\nname: late\ndescription: Late\n---\n"
    expect:
      warnings: [skill metadata missing for lint, {$contains: absent}, skill metadata missing for late]
      calls: [{system: "## Agent Skills\n\n- docs: Writes pages (<home>/.agents/skills/docs)"}]
  - id: tidied-for-all
    title: The names are tidied for a provider that gets no list
    providers: [claude, pi]
    flags: --provider <provider> --skill " lint " --skill " " --skill lint
    expect: {calls: [{skills: [{$regex: '(\A|/)lint(\Z|/SKILL)'}]}]}
  - id: opencode-keeps-the-users-settings
    title: With skills OpenCode still has the user's own paths and the host's servers
    flags: --provider opencode --skill lint
    env: {OPENCODE_CONFIG: <root>/custom.json}
    files:
      custom.json: {json: {skills: {paths: [<root>/mine]}}}
      state/agents/mcp/config.json: {json: {mcp_servers: {files: {type: local, command: serve}}}}
    expect:
      calls: [{skills: {$includes: [<root>/mine, <home>/.agents/skills]}, servers: {files: {}}}]
      files: {custom.json: {json: {skills: {paths: [<root>/mine]}}}}
  - id: pi-follows-a-link-within
    title: Pi gets the real path of a skill that links within the skills folder
    flags: --provider pi --skill alias
    files: {home/.agents/skills/alias: {link: lint}}
    expect: {calls: [{skills: [<home>/.agents/skills/lint/SKILL.md]}]}
  - id: pi-refuses-other-ways-out
    title: Pi refuses a backslash, a subfolder, and a link to a folder that only starts like the skills folder
    flags: --provider pi --skill 'a\b'
    files:
      home/.agents/skills/a\b/SKILL.md: &skill "---\nname: x\ndescription: y\n---\n"
      home/.agents/skills/a/b/SKILL.md: *skill
      home/.agents/skills-old/x/SKILL.md: *skill
      home/.agents/skills/near/SKILL.md: {link: <home>/.agents/skills-old/x/SKILL.md}
    expect: &refused {exitCode: 1, stdout: "", calls: [], stderr: {$regex: 'a\\+b|a/b|near'}}
    then: [{flags: --provider pi --skill a/b, expect: *refused}, {flags: --provider pi --skill near, expect: *refused}]
