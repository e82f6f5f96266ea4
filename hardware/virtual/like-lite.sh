# shellcheck shell=bash
# The steps by which both base images become Debian 13, laid out as a new Raspberry Pi OS Lite image is.
: "${image:?is set by the script}"
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$image.root disk_id=7a07e000 boot_mib=256 root_mib=1536
like_lite=(
    avahi-daemon ca-certificates dbus dosfstools e2fsprogs initramfs-tools iproute2 iw kmod
    libnss-mdns network-manager procps python3-colorzero python3-venv rfkill
    systemd-sysv tzdata udev wireless-regdb wpasupplicant zstd
)

# compile ARCHITECTURE MODULE: runs in the new system. Debian has no lgpio, and its gpiozero is too old.
compile() {
    local tools=(gcc libc6-dev "linux-headers-$1" make python3-dev swig) kernel name
    kernel=$(basename /lib/modules/*)
    apt-get install -y -qq --no-install-recommends "${tools[@]}"
    echo "obj-m = $2.o" >/tmp/Kbuild
    make -s -C "/lib/modules/$kernel/build" M=/tmp modules
    install -D -t "/lib/modules/$kernel/extra" "/tmp/$2.ko"
    python3 -m venv /tmp/venv
    for name in gpiozero==2.0.1 lgpio==0.2.2.0; do
        PYPI=1 CFLAGS='-std=gnu11 -O0' /tmp/venv/bin/pip install -q --no-cache-dir --no-deps \
            --target "/tmp/$name/usr/lib/python3/dist-packages" "$name"
        mkdir "/tmp/$name/DEBIAN"
        printf '%s\n' "Package: python3-${name%==*}" "Version: ${name#*==}" "Architecture: $1" \
            'Maintainer: Tanteo' 'Description: from PyPI' >"/tmp/$name/DEBIAN/control"
        dpkg-deb -b "/tmp/$name" /tmp/built.deb
        dpkg -i /tmp/built.deb
    done
    apt-get purge -y -qq --autoremove -o APT::AutoRemove::RecommendsImportant=0 \
        -o APT::AutoRemove::SuggestsImportant=0 "${tools[@]}"
    depmod "$kernel"
    groupadd -r gpio && groupadd -r spi && groupadd -r i2c
}

# bootstrap ARCHITECTURE MODULE [OPTION...]: the module is in guest/, and the options are mmdebstrap's.
bootstrap() {
    trap 'rm -rf --one-file-system "$root" "$root.boot" "$image.new"' EXIT
    rm -rf --one-file-system "$root" "$root.boot" "$image.new"
    # This machine's own certificates go in too, in case it reaches PyPI through a proxy.
    # shellcheck disable=SC2016
    COMPILE="$(declare -f compile); compile $1 $2" mmdebstrap --variant=apt --architectures="$1" \
        --include="${like_lite[*]} linux-image-$1" \
        --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-exclude=/usr/share/locale/*' \
        --setup-hook='mkdir -p "$1/usr/local/share"; cp -r /usr/local/share/ca-certificates "$1/usr/local/share" || true' \
        --customize-hook="copy-in '$here/guest/$2.c' /tmp" \
        --customize-hook='chroot "$1" bash -euc "$COMPILE"' \
        "${@:3}" trixie "$root"
    mkdir -p "$root/boot/firmware" "$root.boot"
}

# put PATH LINE...
put() {
    mkdir -p "$root${1%/*}"
    printf '%s\n' "${@:2}" >"$root$1"
}

# lay_out CONSOLE
lay_out() {
    put /etc/fstab 'proc /proc proc defaults 0 0' \
        "PARTUUID=$disk_id-01 /boot/firmware vfat defaults 0 2" \
        "PARTUUID=$disk_id-02 / ext4 defaults,noatime 0 1"
    put /etc/hostname raspberrypi
    put /etc/hosts '127.0.0.1 localhost' '127.0.1.1 raspberrypi'
    put /etc/machine-id uninitialized
    put /var/lib/NetworkManager/NetworkManager.state '[main]' WirelessEnabled=false
    put /etc/udev/rules.d/99-com.rules 'SUBSYSTEM=="gpio", GROUP="gpio", MODE="0660"' \
        'SUBSYSTEM=="spidev", GROUP="spi", MODE="0660"' 'SUBSYSTEM=="i2c-dev", GROUP="i2c", MODE="0660"'
    # shellcheck disable=SC2016
    put /etc/initramfs/post-update.d/firmware '#!/bin/sh' 'cp "$2" /boot/firmware/initramfs8'
    chmod +x "$root/etc/initramfs/post-update.d/firmware"
    cp "$root"/boot/vmlinuz-* "$root.boot/kernel8.img"
    cp "$root"/boot/initrd.img-* "$root.boot/initramfs8"
    echo auto_initramfs=1 >"$root.boot/config.txt"
    echo "console=$1 root=PARTUUID=$disk_id-02 rootfstype=ext4 fsck.repair=yes rootwait resize" >"$root.boot/cmdline.txt"
}

write_image() {
    truncate -s $((8 + boot_mib + root_mib))M "$image.new"
    printf '%s\n' "label-id: 0x$disk_id" "8MiB,${boot_mib}MiB,c" "$((8 + boot_mib))MiB,,83" | sfdisk -q "$image.new"
    mformat -i "$image.new@@8M" -F -T $((boot_mib * 2048)) -v bootfs ::
    mcopy -i "$image.new@@8M" "$root.boot"/* ::
    # Debian 13 formats with orphan_file, which an old e2fsprogs refuses.
    mke2fs -q -F -t ext4 -O orphan_file -L rootfs -d "$root" -E offset=$(((8 + boot_mib) << 20)) "$image.new" ${root_mib}M
    mv "$image.new" "$image"
}
