defaults:
  spec: extensions#safe-resume
  command: workflow --script-file flow.js <roots> --concurrency 1
  flags: --run-id old
  script: |
    const fix = async () => { await agent("fix", { label: "fixer" }).catch(() => {}); return agent("test") }
    return parallel([fix, () => agent("aside")])
cases:
  - id: stale-is-marked
    title: An answer that follows an agent which ran again is marked, and a sibling's is not
    provider: &fixer-fails {when: {fix: [begin, fail: failed]}}
    then:
      - flags: --resume-run-id old
        expect:
          calls: [{prompt: fix}]
          warnings: {$includes: [{$regex: \S}]}
          result: {agents: [{status: done}, {promptPreview: aside, stale: {$absent: true}}, {status: cached, stale: true}]}
  - id: stale-is-rerun
    title: With --stale rerun it is asked for again
    provider: *fixer-fails
    then: [{flags: --resume-run-id old --stale rerun, expect: {calls: [{prompt: fix}, {prompt: test}]}}]
  - id: rerun
    title: --rerun names a step that runs again, and a name that matches none is refused
    then:
      - {flags: --resume-run-id old --rerun fixer, expect: {calls: [{prompt: fix}]}}
      - {flags: --resume-run-id old --rerun nobody, expect: {calls: [], result: {status: failed, error: {message: {$contains: nobody}}}}}
  - id: after-an-edit
    title: With --reuse-after-edit only the changed call runs again
    script: return [await agent("one"), await agent("two")]
    then:
      - flags: --resume-run-id old --reuse-after-edit
        script: return [await agent("one"), await agent("three")]
        expect: {calls: [{prompt: three}], result: {result: ["r:one", "r:three"]}}
