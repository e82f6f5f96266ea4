"""The images that the trials start from, each built once, and the cards flashed from them."""

import hashlib
import subprocess
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.release_check.version import PROJECT, Version

HERE = Path(__file__).parent
HARDWARE = HERE.parent
_BOOT_STARTS_AT = "8M"


def _digest(*sources: Path) -> str:
    files = sorted(f for source in sources for f in (source, *source.rglob("*")) if f.is_file())
    contents = (file.read_bytes() for file in files if "__pycache__" not in file.parts)
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:12]


@cache
def _base_recipe() -> str:
    guest = (HERE / "guest/board.c", HERE / "guest/rig.service")
    return _digest(HERE / "like-lite.sh", HERE / "make-base.sh", *guest)


@cache
def _arm_recipe() -> str:
    return _digest(HERE / "like-lite.sh", HERE / "make-arm-base.sh", HERE / "guest/edges.c")


class Card:
    """An image's first partition, as a builder sees it in a card reader."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._drive = f"{path}@@{_BOOT_STARTS_AT}"

    def read(self, name: str) -> bytes:
        return subprocess.check_output(["mtype", "-i", self._drive, f"::{name}"])

    def unpack_kernel(self) -> tuple[Path, Path, str]:
        """Copies out its kernel and its initramfs, and returns them with its command line."""
        kernel, initramfs = (self.path.with_suffix(end) for end in (".kernel", ".initramfs"))
        kernel.write_bytes(self.read("kernel8.img"))
        initramfs.write_bytes(self.read("initramfs8"))
        return kernel, initramfs, self.read("cmdline.txt").decode().strip()

    def edit(self, **settings: str) -> None:
        """Fills in lines of `tanteo.txt`, and saves it as Notepad would."""
        lines = self.read("tanteo.txt").decode("utf-8-sig").splitlines()
        names = (line.split("=")[0].strip() for line in lines)
        text = "".join(
            f"{name} = {settings[name]}\r\n" if name in settings else f"{line}\r\n"
            for name, line in zip(names, lines, strict=True)
        )
        command = ["mcopy", "-o", "-i", self._drive, "-", "::tanteo.txt"]
        subprocess.run(command, input=text.encode("utf-8-sig"), check=True)


class Images:
    """An image's name has a digest of what it is made from, so only a change builds it again."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.log = folder / "build.log"
        self.log.write_text("")

    def base(self) -> Path:
        script = HERE / "make-base.sh"
        return self._kept("base", _base_recipe(), lambda image: self._run(script, image))

    def arm_base(self) -> Path:
        script = HERE / "make-arm-base.sh"
        return self._kept("arm-base", _arm_recipe(), lambda image: self._run(script, image))

    def new(self, role: str) -> Path:
        return self._made(f"new-{role}", role, self.base(), _base_recipe())

    def arm_unit(self) -> Path:
        return self._made("arm-unit", "unit", self.arm_base(), _arm_recipe())

    def newer_qemu(self) -> Path:
        """Debian 13's, unpacked and not installed. Debian 12's has neither SPI nor I²C."""
        system = self.folder / "qemu"
        if not system.exists():
            with TemporaryDirectory(dir=self.folder) as scratch:
                options = ("--variant=extract", "--include=qemu-system-arm")
                self._run("mmdebstrap", *options, "trixie", draft := Path(scratch, "qemu"))
                draft.rename(system)
        return system

    def _made(self, name: str, role: str, base: Path, recipe: str) -> Path:
        sources = [HARDWARE / "system", *HARDWARE.glob("*.sh")]
        sources += [PROJECT / part for part in ("rules", "device", "firmware", "hub")]
        sources += [PROJECT / "pyproject.toml", PROJECT / "constraints.txt"]
        return self._kept(
            name,
            recipe + _digest(*sources),
            lambda image: self._run(HARDWARE / "make-image.sh", role, base, image),
        )

    def released(self, role: str, commit: str) -> Path:
        script, base = HERE / "make-released.sh", self.base()

        def make(image: Path) -> None:
            with TemporaryDirectory() as scratch:
                Version.unpack(commit, release := Path(scratch, "release"))
                self._run("cp", "--sparse=always", base, image)
                self._run(script, role, release, image)

        return self._kept(f"{commit}-{role}", _base_recipe() + _digest(script), make)

    def flash(self, image: Path, card: Path) -> Card:
        self._run("cp", "--sparse=always", image, card)
        return Card(card)

    def update(self, card: Card) -> None:
        self._run(HARDWARE / "update-card.sh", card.path)

    def _kept(self, name: str, digest: str, make: Callable[[Path], None]) -> Path:
        image = self.folder / f"{name}.{digest}.img"
        if not image.exists():
            print(f"Building the image {name}...", flush=True)
            for old in self.folder.glob(f"{name}.*.img"):
                old.unlink()
            make(draft := self.folder / f"{name}.draft.img")
            draft.rename(image)
        return image

    def _run(self, *command: str | Path) -> None:
        with self.log.open("a") as log:
            if subprocess.run(command, stdout=log, stderr=log, check=False).returncode:
                raise SystemExit(f"{command[0]} failed. See {self.log}.")
