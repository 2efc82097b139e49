# Installing what a script needs, on Debian and Ubuntu. Elsewhere that is left to the user.
# shellcheck shell=bash

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# install_missing PACKAGE...
install_missing() {
    command -v apt-get >/dev/null || return 0
    local package missing=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing with apt-get: ${missing[*]}"
    as_root apt-get -qq update
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "${missing[@]}" >/dev/null
}

# install_build_tools [PACKAGE...] also puts a recent enough cmake on PATH.
install_build_tools() {
    install_missing gcc g++ make cmake ninja-build "$@"
    local tools=$PWD/build-tools/cmake
    if printf '%s\n' 'cmake version 3.25' "$(cmake --version | head -n 1)" | sort --version-sort --check=quiet; then
        return 0
    elif [[ ! -d $tools ]]; then
        echo "This system's CMake is older than 3.25. Installing a newer one with pip, into $tools"
        install_missing python3-pip
        python3 -m pip install --quiet --target "$tools" cmake
    fi
    PATH=$tools/cmake/data/bin:$PATH
}
