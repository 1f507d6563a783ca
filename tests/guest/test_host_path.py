"""What the guest install makes of the host's PATH. A stand-in for Python ends it where it would start to install."""

import pytest

from support.sandbox import ROOT

INSTALLING = 42


@pytest.fixture
def install(sandbox):
    python = sandbox.write("python", f'#!/bin/sh\n[ "$1" = -c ] || exit {INSTALLING}\n')
    python.chmod(0o755)
    sandbox.write("usr/bin/agent-compose-runtime", "the original").chmod(0o755)
    (sandbox.root / "usr/local/bin").mkdir(parents=True)
    (sandbox.root / "usr/sbin").symlink_to("bin")
    folders = (str(sandbox.root / name) for name in ("absent/bin", "usr/local/bin", "usr/sbin", "usr/bin", "later"))
    sandbox.env |= {"PYTHON": str(python), "HOST_PATH": ":".join(folders)}
    return lambda prefix: sandbox.run("--no-launcher", prefix, command=["sh", ROOT / "runtime/guest/install.sh"])


@pytest.mark.parametrize("prefix", ["usr", "usr/", "./usr/local/.."])
def test_a_command_that_comes_first_fails_the_install_before_any_change(sandbox, install, prefix):
    # As in the devbox image.
    sandbox.write("usr/local/lib/cli.js", "the original").chmod(0o755)
    rival = sandbox.root / "usr/local/bin/agent-compose-runtime"
    rival.symlink_to("../lib/cli.js")
    before = sorted(sandbox.root.rglob("*"))

    outcome = install(prefix)
    assert (outcome.code, sorted(sandbox.root.rglob("*"))) == (1, before)
    assert outcome.stderr.startswith(f"error: {rival} comes before {sandbox.root}/usr/bin/agent-compose-runtime ")
    assert f"Give {sandbox.root}/usr/local as the prefix" in outcome.stderr
    assert f"mv {rival} {rival}.original" in outcome.stderr

    assert install("usr/local").code == install("a trial").code == INSTALLING
    rival.rename(f"{rival}.original")
    assert install(prefix).code == INSTALLING


@pytest.mark.parametrize("target", ["nowhere", "home/.gitconfig", "usr/bin/agent-compose-runtime"])
def test_what_the_host_skips_or_follows_to_this_install_is_no_obstacle(sandbox, install, target):
    (sandbox.root / "usr/local/bin/agent-compose-runtime").symlink_to(sandbox.root / target)
    sandbox.write("later/agent-compose-runtime", "another").chmod(0o755)
    assert install("usr").code == INSTALLING
