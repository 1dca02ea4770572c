#!/usr/bin/env bash
# Installs the system packages that are missing: scripts/setup.sh [SET]
# With --list after the set, it only prints the set's names.
# Every set includes `build`, the default. The names here are Debian's; packages.txt has those of
# dnf, pacman and Homebrew.
set -euo pipefail

build=(
    gcc libc6-dev cmake ninja-build pkg-config glslang-tools spirv-headers
    libsdl2-dev libepoxy-dev libcglm-dev libchipmunk-dev liblua5.4-dev
    libjansson-dev libexpat1-dev zlib1g-dev libzstd-dev libxxhash-dev
    libpng-dev libjpeg-dev libfreetype-dev libvorbis-dev libsndfile1-dev libgeos-c1v5 fonts-inter
    libharfbuzz-dev libfribidi-dev libunibreak-dev libthai-dev
    libenet-dev libsodium-dev libwebsockets-dev
    libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri
)
test=(
    g++ libcmocka-dev xvfb xauth xdotool x11-xkb-utils xkb-data locales
    dpkg-dev file admesh libxml2-utils sox lame opus-tools dime assimp-utils imagemagick tiled
    unzip openssl openscad gettext libharfbuzz-bin fonts-noto-core fonts-wqy-microhei
)
ci=(git clang clang-format clang-tidy mold)
web=(emscripten libharfbuzz-bin)
windows=(gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32 python3)
aarch64=(gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user)

case ${1:-build} in
build) wanted=("${build[@]}") ;;
test) wanted=("${build[@]}" "${test[@]}") ;;
ci) wanted=("${build[@]}" "${test[@]}" "${ci[@]}") ;;
peers) wanted=("${build[@]}" libtcod-dev) ;;
fuzz) wanted=("${build[@]}" libcmocka-dev clang libclang-rt-dev) ;;
web) wanted=("${build[@]}" "${web[@]}") ;;
web-test) wanted=("${build[@]}" "${web[@]}" chromium firefox-esr xvfb xauth nodejs node-ws unzip) ;;
windows) wanted=("${build[@]}" "${windows[@]}") ;;
windows-test) wanted=("${build[@]}" "${windows[@]}" wine wine64 xvfb xauth xdotool) ;;
aarch64) wanted=("${build[@]}" "${aarch64[@]}") ;;
*)
    echo "usage: $0 [build|test|ci|peers|fuzz|web|web-test|windows|windows-test|aarch64] [--list]" >&2
    exit 2
    ;;
esac
if [[ ${2:-} == --list ]]; then
    printf '%s\n' "${wanted[@]}"
    exit 0
fi

# ---- For each package manager: whether a package is there, and how to install some ----

has_apt() { dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed; }
has_dnf() { rpm --query --whatprovides "$1" >/dev/null 2>&1; }
has_pacman() { pacman --deptest "$1" >/dev/null 2>&1; }
has_brew() { brew list "$1" >/dev/null 2>&1; }

install_apt() {
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
        -o DPkg::Lock::Timeout=300 "$@"
}
install_dnf() { as_root dnf install --assumeyes --setopt=install_weak_deps=False "$@"; }
install_pacman() { as_root pacman --sync --needed --noconfirm "$@"; }
install_brew() { brew install "$@"; }

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "There is no sudo. As root, install: $missing" >&2
        exit 1
    fi
}

# names_in COLUMN: the wanted packages as that column of packages.txt has them, one to a line.
names_in() {
    awk -v column="$1" -v wanted="${wanted[*]}" '
        { names[$1] = $column }
        END {
            for (i = split(wanted, packages); i > 0; i--)
                if (!(packages[i] in names))
                    print "Install this system\047s equivalent of " packages[i] >"/dev/stderr"
                else if (names[packages[i]] != "-")
                    print names[packages[i]]
        }' "$(dirname "$0")/packages.txt" | tr , '\n' | sort -u
}

# A Fedora may have apt too, but without packages of its own.
if command -v apt-get >/dev/null && has_apt dpkg; then
    manager=apt names=${wanted[*]}
elif command -v dnf >/dev/null; then
    manager=dnf names=$(names_in 2)
elif command -v pacman >/dev/null; then
    manager=pacman names=$(names_in 3)
elif command -v brew >/dev/null; then
    manager=brew names=$(names_in 4)
else
    echo "This system has no apt, dnf, pacman or Homebrew. Install its equivalents of:" >&2
    echo "${wanted[*]}" | fold -s -w 96 | sed 's/^/    /' >&2
    exit 0
fi

missing=
for name in $names; do
    "has_$manager" "$name" || missing+="${missing:+ }$name"
done
if [[ -n $missing ]]; then
    echo "Installing $missing" >&2
    # shellcheck disable=SC2086 # One word for each package.
    "install_$manager" $missing >&2
fi
