#!/usr/bin/env bash
# make-arm-base.sh IMAGE: writes Debian 13 for 64-bit ARM, laid out as a new Raspberry Pi OS Lite image is.
set -euo pipefail
image=$1
# shellcheck source=hardware/virtual/like-lite.sh
. "$(dirname "$0")/like-lite.sh"
export QEMU_CPU=cortex-a53 # see system/emulator.sh
# Every file costs time under emulation, and most of Debian's drivers are for other computers.
left_out=(
    /usr/share/man
    /usr/lib/modules/\*/kernel/{sound,fs/{btrfs,f2fs,jfs,nfs,xfs},net/{netfilter,sched}}
    /usr/lib/modules/\*/kernel/drivers/{ata,crypto,gpu,hid,iio,infiniband,input,md,media,nvme,scsi,staging}
    /usr/lib/modules/\*/kernel/drivers/net/{can,dsa,ethernet,wireless}
)

INITRD=No bootstrap arm64 edges --skip=check/qemu --dpkgopt="$(printf 'path-exclude=%s/*\n' "${left_out[@]}")"
kernel=$(basename "$root"/usr/lib/modules/*)
# This image is never started, and the installer makes the initramfs again, so an empty one serves.
touch "$root/boot/initrd.img-$kernel"
lay_out serial0,115200
cp "$root/usr/lib/linux-image-$kernel/broadcom/bcm2837-rpi-zero-2-w.dtb" "$root.boot"
write_image
