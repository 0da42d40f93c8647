# Sourced by the scripts that build and check a release. Their tools are kept between runs, outside the checkout.
cd "$(dirname "$0")/.."
root=$PWD
cache=${FISHCORE_BUILD_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/fishcore-build}
oldest_python=3.10
newest_python=3.15

unset PYTHONPATH FISHCORE_CPU
export PIP_DISABLE_PIP_VERSION_CHECK=1
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
if command -v ccache >/dev/null; then export CMAKE_CXX_COMPILER_LAUNCHER=ccache; fi

step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }

fail() {
    echo "$0: $1" >&2
    exit 1
}

need() {
    local program
    for program; do command -v "$program" >/dev/null || fail "$program is not installed; see docs/building.md"; done
}

# conda_tools NAME PACKAGE...: installs the packages in $cache/NAME, unless they are there.
conda_tools() {
    local prefix=$cache/$1
    shift
    [ "$(cat "$prefix/.packages" 2>/dev/null)" = "$*" ] && return
    need micromamba
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"
    echo "$*" >"$prefix/.packages"
}

# python_tools VERSION: sets $python to that version, with the build tools installed.
python_tools() {
    conda_tools "python$1" "python=$1" pip
    python=$cache/python$1/bin/python
    "$python" -m pip install -qq build scikit-build-core pybind11 cmake ninja auditwheel patchelf uv
}

# Has Wine keep its Windows apart from the user's own, and keep quiet.
use_wine() {
    need wine
    export WINEPREFIX=$cache/wine WINEDEBUG=-all
    [ -d "$WINEPREFIX" ] || { mkdir -p "$cache" && wine winecfg -v win10 2>/dev/null; }
}
