"""One order to update, from the hub's offer to a copy that awaits its trial.

    offer → trust, if the key is new → fetch → install → the unit stops

Any step may end in `failed`, and then only a new order begins again. The question and the last two
steps wait until the unit is free. The pieces are kept in memory, so nothing reaches the card before
all of it has been checked.
"""

import json
from base64 import b64decode
from collections.abc import Callable
from functools import partial
from typing import Any

from tanteo_rules import Json

from ..logs import Log
from ..screens.parts.screen import Host, Screen
from ..screens.updating import ProgressScreen, TrustScreen, show
from ..view import UNUSABLE
from . import bundle
from .bundle import Manifest
from .copies import Copies
from .disk import Disk
from .terms import Candidate, Launch, Reason, Refused, Step, Worker

log = Log(__name__)


def checked_offer(offer: Any, nonce: str, system: int) -> tuple[bytes, Manifest]:
    """The key that signed it, which may yet be a stranger's. Raises `Refused`."""
    try:
        from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
    except ImportError:
        raise Refused("system") from None
    try:
        key, signature = bytes.fromhex(offer["key"]), bytes.fromhex(offer["signature"])
        if not signature:
            raise Refused("unsigned")
        signed = bundle.to_sign(offer["manifest"], nonce)
        Ed25519PublicKey.from_public_bytes(key).verify(signature, signed)
        manifest = Manifest.from_text(offer["manifest"])
    except InvalidSignature:
        raise Refused("signature") from None
    except UnsupportedAlgorithm:
        raise Refused("system") from None
    except (*UNUSABLE, RecursionError):
        raise Refused("unsigned") from None
    if manifest.system > system:
        raise Refused("system")
    if manifest.size > bundle.MOST_BYTES:
        raise Refused("too_large")
    if manifest.size <= 0:
        raise Refused("cut_short")
    return key, manifest


class Attempt:
    def __init__(
        self,
        unit: Host,
        order: str,
        launch: Launch,
        disk: Disk,
        work: Worker,
        on_failure: Callable[[Reason], None],
    ) -> None:
        self._unit, self._launch, self._disk, self._work = unit, launch, disk, work
        self._on_failure = on_failure
        self._copies = Copies(disk, launch)
        self._nonce = f"{unit.random.getrandbits(128):032x}"
        self._step: Step = "offer"
        self._reason: Reason | None = None
        self._key = b""
        self._manifest = Manifest("", "", "", 0, 0)
        self._content = bytearray()
        self._copy = ""  # its name, once it is on the card
        self._screen: Screen | None = None
        self._is_held_up = False
        self.order = order
        self.is_working = False  # a job is under way, off the loop's thread
        self.awaits_trial = False
        self.follows_a_question = False  # an earlier order was left with its question on show

    @property
    def is_asking(self) -> bool:
        return self._step in ("offer", "fetch") and not self.is_working

    def report(self) -> Json:
        said: Json = {"order": self.order, "step": "wait" if self._is_held_up else self._step}
        if self._step == "failed":
            said["reason"] = self._reason
        elif self.is_asking and self._step == "offer":
            said["nonce"] = self._nonce
        elif self.is_asking:
            said["at"] = len(self._content)
        return said

    def hear(self, sent: Any) -> None:
        """What the hub sent in answer to the present report."""
        if not self.is_asking:
            return
        if self._step == "offer":
            self._start(partial(self._check, sent))
            return
        try:
            self._add_piece(sent)
        except Refused as refusal:
            self._fail(refusal.reason)

    def tick(self, is_playing: bool, is_free: bool) -> None:
        self._is_held_up = is_playing and self._step in ("trust", "other_key", "install")
        if is_playing:
            self._screen = None
        if not is_free or self.is_working or self.awaits_trial:
            return
        if self._step in ("trust", "other_key"):
            self._ask_for_trust()
        elif self._step in ("fetch", "install") and not isinstance(self._screen, ProgressScreen):
            self._show(ProgressScreen(self._unit, self._share))
        if self._step == "install" and not self._copy:
            self._start(self._install)
        elif self._step == "install":
            self._ask_for_trial()

    def abandon(self) -> bool:
        """Returns whether it was asking for trust."""
        screen, self._screen = self._screen, None
        if not isinstance(screen, TrustScreen):
            return False
        # Whoever has just compared this fingerprint must not accept the next one unread.
        self._unit.guard.learn({"ok": screen.effect_of("ok")})
        return True

    def _start(self, job: Callable[[], Callable[[], None]]) -> None:
        """The job returns what the loop is then to do."""

        def end(then: Callable[[], None]) -> None:
            self.is_working = False
            then()

        def run() -> Callable[[], None]:
            try:
                return partial(end, job())
            except Refused as refusal:
                return partial(end, partial(self._fail, refusal.reason))
            except (OSError, MemoryError):
                return partial(end, partial(self._fail, "card"))

        self.is_working = True
        self._work(run)

    def _go_to(self, step: Step) -> None:
        self._step = step

    def _fail(self, reason: Reason) -> None:
        log.warning("The update is given up: %s", reason)
        self._step, self._reason, self._screen, self._is_held_up = "failed", reason, None, False
        self._content.clear()
        self._on_failure(reason)

    def _show(self, screen: Screen) -> None:
        self._screen = screen
        screen.holds = lambda: self._screen is screen
        show(self._unit, screen)

    def _check(self, offer: Any) -> Callable[[], None]:
        """Off the loop, since a Zero takes a second or more to load the library."""
        self._key, self._manifest = checked_offer(offer, self._nonce, self._launch.system)
        trusted = self._copies.trusted_key()
        if self._key == trusted:
            return partial(self._go_to, "fetch")
        return partial(self._go_to, "other_key" if trusted else "trust")

    def _ask_for_trust(self) -> None:
        """It is asked again if a game, or anything else, has taken the question away."""
        if self._screen is None or self._unit.screen is self._unit.home:
            is_other, digits = self._step == "other_key", bundle.fingerprint(self._key)
            self._show(TrustScreen(self._unit, digits, is_other, self._answered))
            if not self.follows_a_question:  # it is at rest, so no press is for another screen
                self._unit.guard.learn(None)

    def _answered(self, trusts: bool) -> None:
        self._screen = None
        if trusts:
            self._start(self._trust)
        else:
            self._fail("other_hub" if self._step == "other_key" else "declined")

    def _trust(self) -> Callable[[], None]:
        self._copies.trust(self._key)
        return partial(self._go_to, "fetch")

    def _add_piece(self, sent: Any) -> None:
        try:
            piece = b64decode(sent["piece"], validate=True)
        except UNUSABLE:
            raise Refused("cut_short") from None
        if not piece:
            raise Refused("cut_short")
        if len(self._content) + len(piece) > self._manifest.size:
            raise Refused("too_large")
        self._content += piece
        if len(self._content) == self._manifest.size:
            self._step = "install"

    def _share(self) -> float:
        return len(self._content) / max(1, self._manifest.size)

    def _install(self) -> Callable[[], None]:
        files = bundle.unpack(self._manifest, bytes(self._content))
        return partial(setattr, self, "_copy", self._copies.add(files, self._nonce[:12]))

    def _ask_for_trial(self) -> None:
        """The unit stops at once, so all that it knows must be on the card."""
        stored = self._unit.stored
        if stored.journal.failing:
            self._fail("card")
        elif stored.journal.done == stored.journal.queued:
            version = self._manifest.version
            candidate = Candidate(self._copy, version, self.order, stored.unit, stored.last_seq)
            try:
                self._disk.write(self._launch.trial_note, json.dumps(candidate).encode())
            except OSError:
                self._fail("card")
            else:
                self.awaits_trial = True
