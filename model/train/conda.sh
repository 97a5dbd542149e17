# Installs environments from conda-forge into $tools. `./run` and the tarball's `./train` source it.

# Prints the path of a conda client, fetching micromamba if the machine has none.
conda_client() {
  local name platform
  for name in micromamba mamba conda "$tools/micromamba"; do
    command -v "$name" && return
  done
  case "$(uname -sm)" in
    "Linux x86_64") platform=linux-64 ;;
    "Linux aarch64") platform=linux-aarch64 ;;
    "Darwin x86_64") platform=osx-64 ;;
    "Darwin arm64") platform=osx-arm64 ;;
    *) echo "${0##*/}: there is no toolchain for $(uname -sm); use Linux, macOS or WSL" >&2 && return 1 ;;
  esac
  curl -fsSL -o "$tools/micromamba" \
    "https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-$platform" ||
    { echo "${0##*/}: could not fetch micromamba; install it, mamba or conda and try again" >&2 && return 1; }
  chmod +x "$tools/micromamba"
  echo "$tools/micromamba"
}

# environment NAME FILE [PACKAGE…]: makes .tools/NAME match FILE.
environment() {
  local prefix=$tools/$1 file=$2 client packages
  shift 2
  cmp -s "$file" "$prefix/installed.yml" && return
  echo "Installing $prefix" >&2
  mkdir -p "$tools"
  client=$(conda_client)
  # Named one by one because the three clients read environment files differently.
  IFS=$'\n' read -r -d '' -a packages < <(sed -n '/^dependencies:/,$s/^  - //p' "$file") || true
  rm -rf "$prefix"
  "$client" create --yes $([ -t 2 ] || echo --quiet) --prefix "$prefix" --override-channels --channel conda-forge \
    "${packages[@]}" "$@" >&2
  cp "$file" "$prefix/installed.yml"
}
