#!/usr/bin/env bash
# Installs the system packages that are missing: scripts/setup.sh [build|test|ci]
# Each set includes the ones before it. Without apt it names what to install instead.
set -euo pipefail

build=(
    gcc libc6-dev cmake ninja-build pkg-config
    libsdl2-dev libepoxy-dev libcglm-dev libchipmunk-dev liblua5.4-dev libassimp-dev
    libjansson-dev libexpat1-dev zlib1g-dev libzstd-dev libxxhash-dev
    libpng-dev libjpeg-dev libfreetype-dev libvorbis-dev fonts-inter
    libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri
)
test=(
    g++ libcmocka-dev xvfb xauth xdotool x11-xkb-utils xkb-data locales
    dpkg-dev file admesh libxml2-utils sox dime assimp-utils imagemagick
)
ci=(git clang clang-format clang-tidy)

case ${1:-build} in
build) wanted=("${build[@]}") ;;
test) wanted=("${build[@]}" "${test[@]}") ;;
ci) wanted=("${build[@]}" "${test[@]}" "${ci[@]}") ;;
*)
    echo "usage: $0 [build|test|ci]" >&2
    exit 2
    ;;
esac

if ! command -v apt-get >/dev/null; then
    echo "This system has no apt. If the build fails, install its equivalents of:" >&2
    echo "${wanted[*]}" | fold -s -w 96 | sed 's/^/    /' >&2
    exit 0
fi

missing=()
for package in "${wanted[@]}"; do
    status=$(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null || true)
    grep -qx installed <<<"$status" || missing+=("$package")
done
((${#missing[@]})) || exit 0

as_root=()
if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
        echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
        exit 1
    fi
    as_root=(sudo)
fi
echo "Installing ${missing[*]}" >&2
"${as_root[@]}" apt-get update -qq >&2
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
