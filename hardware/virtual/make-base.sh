#!/usr/bin/env bash
# make-base.sh IMAGE: writes Debian 13 for x86-64, laid out as a new Raspberry Pi OS Lite image is.
set -euo pipefail
image=$1
# shellcheck source=hardware/virtual/like-lite.sh
. "$(dirname "$0")/like-lite.sh"
for_the_rig=(curl dnsmasq-base hostapd usbip)

# Runs in the new system.
trim() {
    rm -r /lib/modules/*/kernel/{sound,drivers/{gpu,infiniband,media,net/ethernet,scsi/*/}}
    depmod "$(basename /lib/modules/*)"
    systemctl disable hostapd.service
    update-initramfs -u
}

# shellcheck disable=SC2016
TRIM="$(declare -f trim); trim" bootstrap amd64 board --include="${for_the_rig[*]}" \
    --customize-hook='chroot "$1" bash -euc "$TRIM"'
lay_out ttyS0
# A Zero's USB controller becomes one that another machine can reach.
put /etc/modprobe.d/rig.conf 'alias dwc2 usbip-vudc'
install -D -m 644 -t "$root/etc/systemd/system" "$here/guest/rig.service"
systemctl --root="$root" enable rig.service
mkdir "$root/rig"
write_image
