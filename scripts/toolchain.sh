# shellcheck shell=bash
# Finds what the scripts need, and installs what is missing: with a conda client into .tools/, or with apt when root.
# Everything here reports on standard error.

ROOT=$(cd "${BASH_SOURCE[0]%/*}/.." && pwd)
TOOLS=$ROOT/.tools

say() { printf 'gatun: %s\n' "$*" >&2; }
die() { say "$@"; exit 1; }
have() { command -v "$1" >/dev/null; }

conda_client() { command -v micromamba || command -v mamba || command -v conda; }
can_apt() { [ "$EUID" = 0 ] && have apt-get; }

# conda_install FOLDER PACKAGE...: fills .tools/FOLDER, unless it already holds exactly these packages.
conda_install() {
    local prefix=$TOOLS/$1 client
    shift
    [ "$(cat "$prefix/.installed" 2>/dev/null)" != "$*" ] || return 0
    client=$(conda_client) || die "$* is missing. Install micromamba, mamba or conda and run this again, or run:
  conda create -y -p '$prefix' -c conda-forge $* && echo '$*' > '$prefix/.installed'"
    say "installing $* from conda-forge into $prefix"
    rm -rf "$prefix"
    "$client" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 ||
        die "could not install $*"
    echo "$*" >"$prefix/.installed"
}

apt_install() {
    can_apt || die "$* is missing. On Debian or Ubuntu, run:
  sudo apt-get install $*"
    say "installing $* with apt"
    { apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"; } >&2 ||
        die "could not install $*"
}

# need_command COMMAND DEBIAN-PACKAGE...
need_command() { have "$1" || apt_install "${@:2}"; }

# Sets JDK_RELEASE to the feature release of the JDK in $1, or to 0. Starts no process, as each run of the tool asks.
read_jdk_release() {
    local line
    JDK_RELEASE=0
    [ -x "$1/bin/javac" ] && [ -r "$1/release" ] || return 0
    while read -r line; do
        if [[ $line =~ ^JAVA_VERSION=\"([0-9]+) ]]; then JDK_RELEASE=${BASH_REMATCH[1]}; fi
    done <"$1/release"
}

# Keeps a JAVA_HOME of 22 or later; otherwise takes the newest JDK installed.
find_jdk() {
    local home best=21 found=
    read_jdk_release "${JAVA_HOME:-/nonexistent}"
    [ "$JDK_RELEASE" -lt 22 ] || return 0
    for home in /usr/lib/jvm/* /usr/java/* /opt/java/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
        ~/.sdkman/candidates/java/* ~/.jdks/* "${CONDA_PREFIX:-}/lib/jvm" "$TOOLS/jdk/lib/jvm"; do
        read_jdk_release "$home"
        if [ "$JDK_RELEASE" -gt "$best" ]; then best=$JDK_RELEASE found=$home; fi
    done
    if [ -z "$found" ] && have java; then
        found=$(java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p')
    fi
    read_jdk_release "$found"
    [ "$JDK_RELEASE" -ge 22 ] && export JAVA_HOME=$found
}

need_jdk() {
    find_jdk && return
    if ! conda_client >/dev/null && can_apt; then
        apt_install openjdk-25-jdk-headless
    else
        conda_install jdk openjdk=25
    fi
    find_jdk || die "found no JDK 22 or later. Set JAVA_HOME to one."
}

need_maven() {
    have mvn && return
    if conda_client >/dev/null; then
        conda_install maven maven
        PATH=$PATH:$TOOLS/maven/bin
    else
        apt_install maven
    fi
}

has_system_opencl() {
    local icds=(/etc/OpenCL/vendors/*.icd)
    [ -n "${OCL_ICD_VENDORS:-}${OCL_ICD_FILENAMES:-}${GATUN_OPENCL_LIBRARY:-}" ] || [ -e "${icds[0]}" ] ||
        [[ $OSTYPE != linux* ]]
}

# use_conda_opencl FOLDER: the loader and the driver in .tools/FOLDER.
use_conda_opencl() {
    export GATUN_OPENCL_LIBRARY=$TOOLS/$1/lib/libOpenCL.so.1 OCL_ICD_VENDORS=$TOOLS/$1/etc/OpenCL/vendors
}

use_own_opencl() {
    if [ -e "$TOOLS/opencl/.installed" ] && ! has_system_opencl; then use_conda_opencl opencl; fi
}

# A driver that the user chose, or that the system has, is kept. Otherwise PoCL runs kernels on the CPU.
need_opencl() {
    if has_system_opencl; then
        return
    elif [ -e "$TOOLS/opencl/.installed" ] || { ! can_apt && conda_client >/dev/null; }; then
        conda_install opencl pocl-cpu=7.1 ocl-icd
        use_own_opencl
    elif can_apt || [ ! -e /dev/nvidiactl ]; then
        apt_install pocl-opencl-icd ocl-icd-libopencl1
    fi
}

# Sets VENDOR and VENDOR_CUDA to the pinned headers. NVRTC comes with them.
need_vendor_headers() {
    # shellcheck disable=SC2046 # one package a word
    conda_install vendor $(cat "$ROOT/native-headers/versions.txt")
    VENDOR=$TOOLS/vendor
    # shellcheck disable=SC2034 # for the calling script
    VENDOR_CUDA=$(echo "$VENDOR"/targets/*-linux)
}

need_nvrtc() {
    need_vendor_headers
    export GATUN_NVRTC_LIBRARY=${GATUN_NVRTC_LIBRARY:-$VENDOR/lib/libnvrtc.so.13}
    export GATUN_NVJITLINK_LIBRARY=${GATUN_NVJITLINK_LIBRARY:-$VENDOR/lib/libnvJitLink.so.13}
}

has_system_nvrtc() {
    [ -n "${GATUN_NVRTC_LIBRARY:-}" ] && return
    local root
    for root in "${CUDA_HOME:-}" "${CUDA_PATH:-}" "${CONDA_PREFIX:-}" /usr/local/cuda* /opt/cuda; do
        [ -n "$root" ] && compgen -G "$root/lib*/libnvrtc.so.*" >/dev/null && return
    done
    compgen -G "${VIRTUAL_ENV:-/nonexistent}/lib/python3*/site-packages/nvidia/*/lib/libnvrtc.so.*" >/dev/null ||
        [[ $(/sbin/ldconfig -p 2>/dev/null) == *libnvrtc.so* ]]
}

# What the contract suite needs beside a driver.
need_test_tools() {
    need_nvrtc
    need_command cc gcc libc6-dev
    if can_apt; then
        need_command clinfo clinfo
        [[ $(/sbin/ldconfig -p) == *libclblast.so.1* ]] || apt_install libclblast1
    fi
}

# build MODULE[,MODULE...] [MAVEN-ARGUMENT...]: packages modules without the linters or tests.
build() {
    need_jdk
    need_maven
    local log
    log=$(cd "$ROOT" && mvn --batch-mode --quiet -Dquick -DskipTests --projects "$1" --also-make "${@:2}" package 2>&1) ||
        die "the build failed:
$log"
}

build_benchmarks() {
    build "benchmarks${1:+,$1}"
    need_command cc gcc libc6-dev
    cc -O2 -Wall -Wextra -Werror -shared -fPIC -o "$ROOT/benchmarks/target/quick/libfloor.so" "$ROOT/benchmarks/src/main/c/floor.c"
}
