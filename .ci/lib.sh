# shellcheck shell=bash
# What the CI scripts share. Tools are installed once, into CHARRETTE_TOOLS.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
TOOLS=${CHARRETTE_TOOLS:-$ROOT/.tools}
mkdir -p "$TOOLS"

step() { printf '\n== %s (%d s in)\n' "$1" "$SECONDS"; }

free_port() {
  python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])'
}

# conda_tools NAME PACKAGE...: puts conda-forge's packages on the PATH.
conda_tools() {
  local folder=$TOOLS/$1
  shift
  [ -e "$folder/.complete" ] || {
    micromamba create -y -q -p "$folder" -c conda-forge "$@" >&2
    touch "$folder/.complete"
  }
  PATH=$folder/bin:$PATH
}

# debian_packages PACKAGE...: installs those that are missing.
debian_packages() {
  dpkg -s "$@" >/dev/null 2>&1 || {
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
  }
}

# python_tools NAME PACKAGE...: installs PyPI's packages in an environment of their own.
python_tools() {
  local folder=$TOOLS/$1
  shift
  [ -e "$folder/.complete" ] || {
    python3 -m venv "$folder"
    "$folder/bin/pip" install -q "$@"
    touch "$folder/.complete"
  }
}
