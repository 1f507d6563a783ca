defaults:
  spec: context#identity
  command: prompt --provider codex --message-file message.txt <roots>
  message: Hello
cases:
  - id: identity
    title: The identity is trimmed, put under its heading, and kept out of the message
    files: {state/agents/system-prompts/system-prompt.txt: "\n  You review code.\n\nBe brief.  \n"}
    expect: {calls: [{system: "## Agent Identity\n\nYou review code.\n\nBe brief.", prompt: Hello}]}
  - id: nothing-configured
    title: Missing files give an empty context and no warning
    expect: {calls: [{system: ""}], warnings: []}
  - id: blank-identity
    title: An identity of white space gets no heading
    files: {state/agents/system-prompts/system-prompt.txt: " \n\t\n"}
    expect: {calls: [{system: ""}]}
  - id: unreadable-identity
    title: An identity that cannot be read is a warning, and the turn goes on
    files: {state/agents/system-prompts/system-prompt.txt: {folder: true}}
    expect:
      calls: [{system: ""}]
      warnings: [{$startsWith: "could not read agent system prompt <state>/agents/system-prompts/system-prompt.txt: "}]
  - id: identity-with-quotes
    title: Quotes, backslashes and emoji survive the way to Codex
    files: {state/agents/system-prompts/system-prompt.txt: "Say \"hi\" \\n 'x' ''' $HOME\t😀 é"}
    expect: {calls: [{system: "## Agent Identity\n\nSay \"hi\" \\n 'x' ''' $HOME\t😀 é"}]}
  - id: catalog-alone
    title: A catalog alone is its block, trimmed at its end, with a final newline
    spec: context#the-mpi-catalog
    files: {runtime/mpi/catalog.md: "  # Tools\n- search\n\n\n"}
    expect:
      calls:
        - system: |
            ## MPI Catalog

            The runtime provided the following Model Program Interface (MPI) catalog as high-priority context.
            Detailed MPI resource files are available under <runtime>/mpi/resources. Read them on demand when the catalog references them.

              # Tools
            - search
  - id: catalog-is-a-folder
    title: A catalog that is not a file is a warning
    spec: context#the-mpi-catalog
    files: {runtime/mpi/catalog.md: {folder: true}}
    expect: {calls: [{system: ""}], warnings: [MPI catalog <runtime>/mpi/catalog.md is not a regular file]}
  - id: unreadable-catalog
    title: A catalog that cannot be read is a warning
    spec: context#the-mpi-catalog
    files: {runtime/mpi/catalog.md: {link: catalog.md}}
    expect: {calls: [{system: ""}], warnings: [{$contains: "MPI catalog <runtime>/mpi/catalog.md"}]}
  - id: resources-are-not-inlined
    title: Resource files are pointed at, not copied in
    spec: context#the-mpi-catalog
    files: {runtime/mpi/catalog.md: See api.md, runtime/mpi/resources/api.md: Long reference}
    expect: {calls: [{system: {$contains: See api.md, $lacks: Long reference}}]}
  - id: identity-then-catalog
    title: After an identity the catalog's block loses its final newline
    spec: context#composition
    files: {state/agents/system-prompts/system-prompt.txt: Be brief., runtime/mpi/catalog.md: "- search\n"}
    expect:
      calls: [{system: {$startsWith: "## Agent Identity\n\nBe brief.\n\n## MPI Catalog\n\n", $endsWith: "them.\n\n- search"}}]
  - id: claude
    title: Claude gets the context as an appended system prompt
    spec: context#composition
    flags: --provider claude
    files: &identity {state/agents/system-prompts/system-prompt.txt: Be brief.}
    expect: {calls: [{system: "## Agent Identity\n\nBe brief.", prompt: Hello}]}
  - id: claude-long-context
    title: A context too long for a command line reaches Claude
    spec: context#composition
    flags: --provider claude
    files: {state/agents/system-prompts/system-prompt.txt: <200000*x>}
    expect: {calls: [{system: "## Agent Identity\n\n<200000*x>"}]}
  - id: gemini
    title: Gemini gets the context in front of the message
    spec: context#composition
    flags: --provider gemini
    files: *identity
    expect: {calls: [{input: "## Agent Identity\n\nBe brief.\n\nHello"}]}
  - id: opencode
    title: OpenCode gets the context in front of the message
    spec: context#composition
    flags: --provider opencode
    files: *identity
    expect: {calls: [{input: "## Agent Identity\n\nBe brief.\n\nHello"}]}
  - id: pi
    title: Pi gets the context as an appended system prompt
    spec: context#composition
    flags: --provider pi
    files: *identity
    expect: {calls: [{system: {$regex: '\A## Agent Identity\n\nBe brief\.\n?\Z'}, prompt: Hello}]}
  - id: catalog-then-skills
    title: Without an identity the catalog's block keeps its final newline before the skills
    spec: context#composition
    flags: --skill lint
    files: {runtime/mpi/catalog.md: "- search", home/.agents/skills/lint/SKILL.md: "---\nname: lint\ndescription: Lints\n---\n"}
    expect: {calls: [{system: {$startsWith: "## MPI Catalog", $contains: "- search\n\n\n## Agent Skills\n\n"}}]}
  - id: linked-catalog
    title: A catalog may be a link to a file
    spec: context#the-mpi-catalog
    files: {shared.md: "- search", runtime/mpi/catalog.md: {link: <root>/shared.md}}
    expect: {calls: [{system: {$endsWith: "- search\n"}}], warnings: []}
