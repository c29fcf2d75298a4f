#!/usr/bin/env bash
# Installs a build into a scratch folder, and uses its C interface as a stranger would: from C by pkg-config and
# by CMake, and from C# if CUTWORK_MONO is set.
#
# usage: installed_c_library.sh BUILD_FOLDER [CMAKE_OPTION...]
set -euo pipefail
examples=$(cd "$(dirname "$0")/../examples" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cmake --install "$1" --prefix "$scratch/prefix" >/dev/null
cd "$scratch"

PKG_CONFIG_PATH=$(dirname "$(find prefix -name cutwork.pc)")
libraries=$scratch/$(dirname "$PKG_CONFIG_PATH")
export PKG_CONFIG_PATH LD_LIBRARY_PATH=$libraries DYLD_LIBRARY_PATH=$libraries

prints_the_answers() {
    diff - <("$@") <<'END'
2 plays
{"wins":true,"moves":[{"kind":"single","cards":["4"]},{"kind":"single","cards":["5"]}]}
refused: too many cards of rank "3": doudizhu has only 4
END
}

# shellcheck disable=SC2046
cc -std=c99 -Wall -Wextra -pedantic -Werror "$examples/c/table.c" $(pkg-config --cflags --libs cutwork) -o table
prints_the_answers ./table

cmake -S "$examples/c" -B by-cmake "${@:2}" -DCMAKE_PREFIX_PATH="$scratch/prefix" -DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON
cmake --build by-cmake
prints_the_answers by-cmake/table

if [[ -n ${CUTWORK_MONO:-} ]]; then
    mcs -warnaserror "$examples"/csharp/*.cs -out:table.exe
    prints_the_answers mono table.exe
fi

if [[ $(uname) == Linux ]]; then
    diff <(grep -o 'cutwork_[a-z_]*(' prefix/include/cutwork.h | tr -d '(' | sort) \
        <(nm -D --defined-only --format=just-symbols "$libraries/libcutwork.so" | sort)
fi
