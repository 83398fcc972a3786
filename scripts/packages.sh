# shellcheck shell=bash
# The Debian packages that each job needs, and the function that sees to them. Sourced by the other scripts.

# shellcheck disable=SC2034
runtime_packages=( # what Qt loads by name; the .deb depends on these
    qt6-qpa-plugins
    qml6-module-qtquick qml6-module-qtquick-controls qml6-module-qtquick-templates
    qml6-module-qtquick-layouts qml6-module-qtquick-shapes qml6-module-qtquick-window
    qml6-module-qtqml qml6-module-qtqml-models qml6-module-qtqml-workerscript
    fonts-inter fonts-jetbrains-mono fonts-dejavu-core
)
program_packages=(
    g++ cmake ninja-build pkgconf
    qt6-base-dev qt6-declarative-dev qt6-svg-dev libqcustomplot-dev
    libspdlog-dev libhwloc-dev libcli11-dev nlohmann-json3-dev
    dpkg-dev file "${runtime_packages[@]}"
)
test_packages=("${program_packages[@]}" qml6-module-qttest librapidcheck-dev libck-dev liburcu-dev)
lint_packages=(git clang-format-22 clang-tidy-22 qt6-declarative-dev-tools shellcheck python3 mypy)

say() {
    echo "lockstep: $*" >&2
}

is_debian_12() {
    # shellcheck disable=SC1091
    [[ -r /etc/os-release ]] && (. /etc/os-release && [[ ${ID:-} == debian && ${VERSION_ID:-} == 12 ]])
}

# On Debian 12, installs those of the named packages that are missing. Elsewhere it only names them, and
# lets the build find out whether they are there.
need_packages() {
    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    if ! is_debian_12; then
        say "this is not Debian 12, so nothing will be installed. If the build or the window fails, install"
        say "your system's equivalents of these Debian packages (Qt must be 6.4 or later):"
        say "  ${missing[*]}"
        return 0
    fi

    local as_root=()
    if ((EUID == 0)); then
        say "installing: ${missing[*]}"
    elif command -v sudo >/dev/null; then
        say "these packages are missing, and will be installed with 'sudo apt-get': ${missing[*]}"
        as_root=(sudo)
    else
        say "packages are missing, and there is no sudo. As root, run:"
        say "  apt-get update && apt-get install --no-install-recommends ${missing[*]}"
        return 2
    fi
    # One unreachable source fails the update, but the packages may still be had from the others.
    "${as_root[@]}" apt-get update >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends "${missing[@]}" >&2
}

# Configures the preset if that has not been done, and builds it. Standard output is left to the caller.
build_preset() {
    local preset=$1
    if [[ ! -f build/$preset/build.ninja ]]; then
        say "building in build/$preset; the first time takes a few minutes"
        cmake --preset "$preset" --log-level=WARNING >&2
    fi
    cmake --build --preset "$preset" --parallel "$(nproc)" >&2
}
