# shellcheck shell=bash
# What each script needs from the system, by Debian's names, and how to get it.

server_packages=(
	build-essential cmake ninja-build pkg-config
	libjson-c-dev libpng-dev libphysfs-dev libzstd-dev libxxhash-dev libsqlite3-dev libpq-dev
	libevent-dev libssl-dev libedit-dev liblua5.4-dev libode-dev libexpat1-dev zlib1g-dev
)
build_packages=(
	"${server_packages[@]}"
	libsdl2-dev libepoxy-dev libcglm-dev libfreetype-dev libstb-dev fonts-dejavu-core
	libassimp-dev libopenal-dev libsndfile1-dev libgl1 libegl1 libgl1-mesa-dri
)
# shellcheck disable=SC2034 # read by the scripts that source this one
test_packages=("${build_packages[@]}" libcmocka-dev postgresql xvfb xdotool git)
# shellcheck disable=SC2034
lint_packages=("${test_packages[@]}" clang-format clang-tidy shellcheck lua-check)
# shellcheck disable=SC2034
test_options=(-DCMAKE_BUILD_TYPE=Debug -DPERIGEE_TESTS=ON -DPERIGEE_SANITIZE=ON)

# need PACKAGE...: installs the missing ones on Debian and Ubuntu. Elsewhere it only notes them
# for explain_failure.
need() {
	wanted=("$@")
	command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
	local installed package missing=() sudo=()
	installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
	for package in "$@"; do
		grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
	done
	((${#missing[@]})) || return 0
	echo "Installing ${missing[*]}" >&2
	((EUID == 0)) || sudo=(sudo)
	"${sudo[@]}" apt-get update -qq >&2 || true # one stale source need not stop the rest
	"${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
		apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2 || explain_failure
}

explain_failure() {
	echo "Perigee needs these packages, or what your system calls them:" >&2
	echo "  ${wanted[*]}" >&2
	exit 1
}

# configure FOLDER CMAKE_OPTION...: sets up a build folder, unless that has been done.
configure() {
	local folder=$1
	shift
	[[ -f $folder/build.ninja ]] || cmake -S . -B "$folder" -G Ninja --log-level=WARNING "$@" >&2 ||
		explain_failure
}
