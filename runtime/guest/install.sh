#!/bin/sh
# Install the runtime of this checkout into a guest image.
#
#   sh runtime/guest/install.sh [--no-launcher] [PREFIX]
#
# PREFIX is /usr by default. PYTHON names the interpreter (default: /usr/bin/python3), which needs its venv module.
# A command of another runtime that stands in the way is kept as agent-compose-runtime.original.
# HOST_PATH is the PATH on which the host looks for the command (default: the one that agent-compose sets).
set -eu
unset PYTHONPATH PYTHONHOME

fail() { echo "error: $1" >&2; exit 1; }

with_launcher=yes
if [ "${1:-}" = --no-launcher ]; then with_launcher=no; shift; fi
case ${1:-} in -*) fail "usage: install.sh [--no-launcher] [PREFIX]" ;; esac
python=${PYTHON:-/usr/bin/python3}
"$python" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null ||
  fail "$python must be Python 3.11 or later with its venv module (Debian: apt-get install python3-venv; Arch: pacman -S python)"
[ $with_launcher = no ] || command -v node >/dev/null ||
  fail "the launcher needs node on PATH; --no-launcher installs without it, and without the host's graceful stop"

guest=$(cd "$(dirname "$0")" && pwd)
prefix=$(realpath --canonicalize-missing --no-symlinks "${1:-/usr}")
home=$prefix/lib/agent-compose-runtime
command=$prefix/bin/agent-compose-runtime

# Before anything is changed: would the host find another command first?
host_path=/root/.local/bin:/usr/local/go/bin:/root/.cargo/bin:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
host_path=${HOST_PATH:-$host_path}
rest=$host_path: rival='' on_host_path=no
while [ -n "$rest" ]; do
  folder=${rest%%:*} rest=${rest#*:}
  # Folders may be links: on Arch, /usr/sbin is /usr/bin.
  if [ "$(realpath -m "$folder/")" = "$(realpath -m "$prefix/bin")" ]; then on_host_path=yes; break; fi
  found=$folder/agent-compose-runtime
  if [ -z "$rival" ] && [ -f "$found" ] && [ -x "$found" ] && [ "$(readlink "$found")" != "$command" ]; then rival=$found; fi
done
if [ $on_host_path = yes ] && [ -n "$rival" ]; then
  case $rival in
    */bin/agent-compose-runtime) mend="Give ${rival%/bin/*} as the prefix, to install in its place. Or move it away" ;;
    *) mend="Move it away" ;;
  esac
  fail "$rival comes before $command on the host's PATH, so the host would go on running it. Nothing was changed.
$mend and try again: mv $rival $rival.original"
fi

mkdir -p "$prefix/bin" "$prefix/share/man/man1"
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

if [ -e "$command" ]; then
  case $(readlink "$command" || true) in "$home"/*) ;; *) mv "$command" "$command.original" ;; esac
fi
if [ $with_launcher = yes ]; then entry=launcher.cjs; else entry=runtime.sh; fi
ln -sf "$home/$entry" "$command"
ln -sf "$home/conformance.sh" "$prefix/bin/agent-compose-conformance"
ln -sf "$home/venv/share/man/man1/agent-compose-runtime.1" "$prefix/share/man/man1/"
"$command" --version
[ $on_host_path = yes ] || echo "note: the host will not find this install, since $prefix/bin is not on its PATH" >&2
