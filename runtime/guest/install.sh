#!/bin/sh
# Install the runtime of this checkout into a guest image.
#
#   sh runtime/guest/install.sh [--no-launcher] [PREFIX]
#
# PREFIX is /usr by default. PYTHON names the interpreter (default: /usr/bin/python3), which needs its venv module.
# A command of another runtime that stands in the way is kept as agent-compose-runtime.original.
set -eu
unset PYTHONPATH PYTHONHOME

fail() { echo "error: $1" >&2; exit 1; }

with_launcher=yes
if [ "${1:-}" = --no-launcher ]; then with_launcher=no; shift; fi
case ${1:-} in -*) fail "usage: install.sh [--no-launcher] [PREFIX]" ;; esac
python=${PYTHON:-/usr/bin/python3}
"$python" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null ||
  fail "$python must be Python 3.11 or later with its venv module (on Debian: apt-get install python3-venv)"
[ $with_launcher = no ] || command -v node >/dev/null ||
  fail "the launcher needs node on PATH; --no-launcher installs without it, and without the host's graceful stop"

guest=$(cd "$(dirname "$0")" && pwd)
mkdir -p "${1:-/usr}/bin" "${1:-/usr}/share/man/man1"
prefix=$(cd "${1:-/usr}" && pwd)
home=$prefix/lib/agent-compose-runtime

"$python" -m venv "$home/venv"
"$home/venv/bin/python" -m pip install --quiet --no-cache-dir "$guest/../.."
# They would be a third of the install.
"$home/venv/bin/python" -m pip uninstall --quiet --yes pip setuptools

# Not pip's own scripts, since PYTHONHOME would break those.
for name in runtime conformance; do
  cat >"$home/$name.sh" <<SCRIPT
#!/bin/sh
self=\$(readlink -f "\$0")
exec "\${self%/*}/venv/bin/python" -I -X utf8 -m agent_compose_$name "\$@"
SCRIPT
done
cp "$guest/launcher.cjs" "$home/"
chmod 755 "$home/runtime.sh" "$home/conformance.sh" "$home/launcher.cjs"

command=$prefix/bin/agent-compose-runtime
if [ -e "$command" ]; then
  case $(readlink "$command" || true) in "$home"/*) ;; *) mv "$command" "$command.original" ;; esac
fi
if [ $with_launcher = yes ]; then entry=launcher.cjs; else entry=runtime.sh; fi
ln -sf "$home/$entry" "$command"
ln -sf "$home/conformance.sh" "$prefix/bin/agent-compose-conformance"
ln -sf "$home/venv/share/man/man1/agent-compose-runtime.1" "$prefix/share/man/man1/"
"$command" --version
