from agent_compose_conformance.cli import main

raise SystemExit(main())
