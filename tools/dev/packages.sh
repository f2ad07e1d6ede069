# shellcheck shell=bash disable=SC2034
# The Debian packages that ./dev's commands need, each as NAME or NAME>=VERSION. A least version is
# that of Debian 12, the oldest that is tested.

readonly TESTED_SYSTEMS=("debian 12" "debian 13")
readonly LEAST_CMAKE=3.25 LEAST_GCC=12 LEAST_CLANG=14

readonly BUILD_PACKAGES=(
  ninja-build ccache pkgconf
  'protobuf-compiler>=3.21' 'libprotobuf-dev>=3.21'
  'protobuf-compiler-grpc>=1.51' 'libgrpc++-dev>=1.51' 'libabsl-dev>=20220623'
  'libeigen3-dev>=3.4' 'libembree-dev>=3.13' 'libtbb-dev>=2021' 'libssl-dev>=3' 'libboost-dev>=1.74'
  'libspdlog-dev>=1.10' 'libcli11-dev>=2.1' 'nlohmann-json3-dev>=3.11' 'prometheus-cpp-dev>=1.0'
  'libbullet-dev>=3.24' 'libassimp-dev>=5.2' 'libcpp-httplib-dev>=0.11'
  libqhull-dev libzstd-dev zlib1g-dev libjs-three libpugixml-dev libstb-dev libexpat1
  'libgeographiclib-dev>=2.1' 'libgdal-dev>=3.6'
)
readonly TEST_PACKAGES=(
  'libgtest-dev>=1.12' 'libgmock-dev>=1.12' librapidcheck-dev librecast-dev
  'python3>=3.11' python3-grpcio python3-protobuf
  chromium chromium-sandbox mono-mcs mono-runtime time openssl git dpkg-dev file nginx zstd
)
readonly LINT_PACKAGES=(clang-format clang-tidy shellcheck flake8 mypy eslint node-typescript)
readonly FLIGHTGEAR_PACKAGES=(flightgear xvfb xauth libgl1-mesa-dri iproute2)
readonly SANITIZER_PACKAGES=(clang libclang-rt-dev llvm)
readonly RELEASE_PACKAGES=(g++-mingw-w64-x86-64-posix dpkg-dev make perl git python3)
readonly RELEASE_CHECK_PACKAGES=(wine wine64 mono-mcs openssl unzip)
