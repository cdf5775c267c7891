# Shared by the scripts in this folder. What is slow to set up stays in the user's cache folder between runs.
cache="${XDG_CACHE_HOME:-$HOME/.cache}/crownhead-ci"
mkdir -p "$cache"

# shellcheck disable=SC2034
mingw=(gcc-mingw-w64-x86-64-win32 gcc-mingw-w64-i686-win32)

step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }

apt_install() {
    local installed as_root=()
    installed="$(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2> /dev/null | grep -c -x installed || true)"
    [ "$installed" = $# ] && return
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# Run a program from conda-forge, installing it on first use.
conda_tool() {
    local folder="$cache/tools/$1"
    if [ ! -e "$folder/ready" ]; then
        rm -rf "$folder"
        micromamba create -q -y -p "$folder" --override-channels -c conda-forge "$1" >&2
        touch "$folder/ready"
    fi
    "$folder/bin/$1" "${@:2}"
}

# Install NAME@VERSION from npm on first use, and print the node_modules folder that holds it.
npm_package() {
    local folder="$cache/npm/${1//\//-}"
    if [ ! -e "$folder/ready" ]; then
        rm -rf "$folder"
        # Bash ignores `set -e` inside $(...).
        npm install --prefix "$folder" --ignore-scripts --no-audit --no-fund --loglevel=error "$1" >&2 || return
        touch "$folder/ready"
    fi
    echo "$folder/node_modules"
}

# Print the path of axe-core's script.
axe_core() {
    local modules
    modules="$(npm_package axe-core@4.14.1)" || return
    echo "$modules/axe-core/axe.min.js"
}

# What the page's tests need. They find Chromium on the PATH, and axe-core through AXE_CORE.
install_browser() {
    apt_install chromium fonts-dejavu-core
    AXE_CORE="$(axe_core)"
    export AXE_CORE
}
