#!/usr/bin/env bash
# in_root.sh FOLDER COMMAND...: runs the command in the chroot FOLDER/root, with FOLDER/sortie as
# its working directory. Start it under `unshare --mount`, so that the mounts end with it.
set -euo pipefail
folder=$1
root=$folder/root
shift

mkdir -p "$root/sortie" "$root/ccache" "$folder/ccache"
mount --bind "$folder/sortie" "$root/sortie"
mount --bind "$folder/ccache" "$root/ccache"
for system in dev proc sys; do mount --rbind "/$system" "$root/$system"; done
cp --dereference --remove-destination /etc/hosts /etc/resolv.conf "$root/etc/"

# The caller's compiler and search paths mean nothing in there.
exec chroot "$root" env --ignore-environment --chdir=/sortie HOME=/root LANG=C.UTF-8 \
  PATH=/usr/sbin:/usr/bin CCACHE_DIR=/ccache ${http_proxy:+"http_proxy=$http_proxy"} "$@"
