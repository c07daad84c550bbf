# shellcheck shell=bash
# Functions that download from any suite of Debian's archive, without changing what the system has installed.

# debian_apt FOLDER SUITE ARGUMENTS... runs apt-get with its lists and downloads in FOLDER/SUITE.
# It takes nothing to be installed, so "install --download-only" fetches all that a package needs.
debian_apt() {
  local apt=$1/$2 suite=$2 release mirror
  shift 2
  if [[ ! -f $apt/updated || $(find "$apt/updated" -mtime +0) ]]; then
    # shellcheck source=/dev/null
    release=$(source /etc/os-release && echo "${VERSION_CODENAME:-}")
    # shellcheck disable=SC2016 # The format is apt's, not the shell's.
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' "Release: $release" "Component: main" |
      sed -n 1p)
    if [[ ! $mirror ]]; then
      echo "apt's sources name no Debian mirror for '$release'." >&2
      return 1
    fi
    mkdir -p "$apt"/{lists/partial,cache/archives/partial,empty}
    : >"$apt/status"
    printf "%s [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] %s %s main\n" \
      deb "$mirror" "$suite" deb-src "$mirror" "$suite" >"$apt/sources.list"
    cat >"$apt/apt.conf" <<CONFIGURATION
Dir::Etc::SourceList "$apt/sources.list";
Dir::Etc::SourceParts "$apt/empty";
Dir::State::Lists "$apt/lists";
Dir::State::status "$apt/status";
Dir::Cache "$apt/cache";
Acquire::Languages "none";
Acquire::Retries "3";
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
CONFIGURATION
    apt-get -c "$apt/apt.conf" -qq --error-on=any update || return
    touch "$apt/updated"
  fi
  apt-get -c "$apt/apt.conf" -qq -y "$@"
}

# unpack_packages FOLDER SUITE ROOT PACKAGE... unpacks binary packages, and all that they need, into ROOT.
unpack_packages() {
  local folder=$1 suite=$2 root=$3 package
  shift 3
  debian_apt "$folder" "$suite" --download-only --no-install-recommends install "$@" || return
  rm -rf "$root"
  for package in "$folder/$suite"/cache/archives/*.deb; do dpkg-deb -x "$package" "$root"; done
  rm "$folder/$suite"/cache/archives/*.deb
}

# write_launcher LAUNCHER ROOT PROGRAM writes a script that starts an unpacked program. The program may need a newer C
# library than the system's, so the script starts it through that library's own loader.
write_launcher() {
  local launcher=$1 root=$2 program=$3 loader
  loader=$(find "$root"/usr/lib/*-linux-gnu* -maxdepth 1 -name 'ld-linux*' -print -quit)
  loader=$(realpath -s --relative-to "$(dirname "$launcher")" "$loader")
  program=$(realpath -s --relative-to "$(dirname "$launcher")" "$program")
  cat >"$launcher" <<LAUNCHER
#!/bin/sh
here=\$(dirname "\$(readlink -f "\$0")")
libraries=\$here/$(dirname "$loader")
exec "\$here/$loader" --library-path "\$libraries:\$libraries/pulseaudio" "\$here/$program" "\$@"
LAUNCHER
  chmod +x "$launcher"
}
