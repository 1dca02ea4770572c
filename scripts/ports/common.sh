# Shared by the scripts that build for other systems. They source it; it is not run.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/quoin

# Debian's emscripten looks for its JavaScript tools here.
export NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs

fail() {
    echo "$(basename "$0"): $*" >&2
    exit 1
}

# Prints the comment at the top of the running script.
usage() {
    sed -n '2,/^[^#]/s/^# \?//p' "$0"
}

# Answers --help, and refuses other options and more than $1 of the arguments that follow.
check_arguments() {
    local most=$1
    shift
    if [[ ${1:-} == --help || ${1:-} == -h ]]; then
        usage
        exit 0
    elif [[ ${1:-} == -* ]] || (($# > most)); then
        usage >&2
        exit 2
    fi
}

# private_apt FOLDER ARGUMENT...: apt-get with lists of its own, which needs no root and leaves the
# system's state alone.
private_apt() {
    local folder=$1
    shift
    mkdir -p "$folder/lists/partial" "$folder/archives/partial"
    touch "$folder/status"
    apt-get -qq -o Dir::State::Lists="$folder/lists" -o Dir::State::status="$folder/status" \
        -o Dir::Cache="$folder" -o APT::Sandbox::User="$(id -un)" "$@"
}

# Prints this system's Debian archives as "deb" or "deb-src" lines for a sources.list.
debian_archives() {
    apt-get indextargets --format '$(REPO_URI) $(RELEASE) main' 'Identifier: Packages' \
        'Origin: Debian' | sort -u |
        sed "s|^|$1 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] |"
}

# Debian 12 has the very versions that sources.txt pins, so there apt fetches them, and a build
# needs no other host. Elsewhere CMake downloads them from upstream.
fetch_sources_through_apt() {
    local sources=$cache/sources apt=$cache/apt-sources name version package missing=()
    grep -qsx VERSION_CODENAME=bookworm /etc/os-release || return 0
    mkdir -p "$sources/cglm/include" "$apt"
    # cglm is only headers, and libcglm-dev has installed them.
    cp -ru /usr/include/cglm "$sources/cglm/include"
    cp -u /usr/share/doc/libcglm-dev/copyright "$sources/cglm/LICENSE"
    while read -r name version package _; do
        [[ -d $sources/$name ]] || compgen -G "$sources/${package}_$version*.orig.tar.*" >/dev/null ||
            missing+=("$package")
    done < <(grep '^[a-z]' "$root/cmake/ports/libraries/sources.txt")
    ((${#missing[@]})) || return 0

    echo "Fetching the sources of ${missing[*]}" >&2
    debian_archives deb-src >"$apt/sources.list"
    local lists=(-o Dir::Etc::SourceList="$apt/sources.list" -o Dir::Etc::SourceParts=-)
    private_apt "$apt" "${lists[@]}" update
    # Only the upstream archives: Debian's own patches are not used.
    (cd "$sources" &&
        private_apt "$apt" "${lists[@]}" source --download-only --tar-only "${missing[@]}")
}

# build_port web|windows [GAME_FOLDER]: leaves the build's folder in $build.
build_port() {
    local port=$1 game=${2:-}
    [[ -z $game || -f $game/CMakeLists.txt ]] || fail "$game: there is no CMakeLists.txt in it"
    "$root/scripts/setup.sh" "$port"
    fetch_sources_through_apt
    if [[ -z $game ]]; then
        build=$root/build-$port
        cmake -S "$root" --preset "$port" >&2
    else
        game=$(cd "$game" && pwd)
        build=$game/build-$port
        cmake -S "$root/cmake/ports/game" -B "$build" -G Ninja -DGAME="$game" \
            --toolchain "$root/cmake/ports/$port.cmake" \
            -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=-O2 >&2
    fi
    cmake --build "$build" >&2
}

# Builds build/quoin, which the tests of other systems are compared with.
build_native() {
    [[ -f $root/build/build.ninja ]] || cmake -S "$root" --preset default >&2
    cmake --build "$root/build" --target quoin_cli >&2
}

# Makes the folder $scratch, which goes when the script ends.
make_scratch() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
}

# The names of the bundled games.
bundled_games() {
    sed -n 's/^GAME(\(.*\))$/\1/p' "$root/games/games.def"
}

# Reads a --report and prints its hash.
hash_in_report() {
    sed -n 's/.*"hash": *"\([0-9a-f]*\)".*/\1/p' | grep .
}

# Records $scratch/GAME.replay on this machine for each game whose replays mean the same on every
# system, which leaves out the gears. The last state's hash goes in $scratch/GAME.hash.
record_native_replays() {
    local game
    for game in $(bundled_games | grep -vx gears); do
        "$root/build/quoin" play "$game" --seed 7 --demo --headless --ticks 1800 --report \
            --record "$scratch/$game.replay" | hash_in_report >"$scratch/$game.hash"
    done
}

# check_replays COMMAND...: each recorded replay must end on its hash in that quoin program.
check_replays() {
    local replay game found
    for replay in "$scratch"/*.replay; do
        game=$(basename "$replay" .replay)
        found=$("$@" play "$game" --headless --replay "$replay" --report | hash_in_report)
        [[ $found == "$(<"$scratch/$game.hash")" ]] || fail "the $game replay ended on $found"
        echo "ok: the $game replay ends on $found"
    done
}
